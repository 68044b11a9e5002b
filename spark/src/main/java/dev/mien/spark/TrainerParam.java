package dev.mien.spark;

import dev.mien.classifiers.pairwise.PairwiseTrainer;
import java.util.Base64;
import org.apache.spark.ml.param.Param;

/** A trainer-valued param with a JSON encoding, so that Spark can save it and use it in a grid search. */
final class TrainerParam extends Param<PairwiseTrainer> {
    private static final long serialVersionUID = 1;

    TrainerParam(String parentUid) {
        super(parentUid, "trainer", "the hyperparameters and the seed of the training");
    }

    @Override
    public String jsonEncode(PairwiseTrainer trainer) {
        return '"' + Base64.getEncoder().encodeToString(ModelSerializer.serialize(trainer)) + '"';
    }

    @Override
    public PairwiseTrainer jsonDecode(String json) {
        return ModelSerializer.deserialize(
                PairwiseTrainer.class, Base64.getDecoder().decode(json.substring(1, json.length() - 1)));
    }
}
