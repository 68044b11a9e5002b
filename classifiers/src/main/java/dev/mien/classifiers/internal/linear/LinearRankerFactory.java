package dev.mien.classifiers.internal.linear;

import dev.mien.classifiers.Prior;
import dev.mien.classifiers.calibration.Calibration;
import dev.mien.classifiers.internal.CrossValidatedHyperplane;
import dev.mien.classifiers.linear.LinearRanker;
import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.core.batch.Batch;
import dev.mien.core.store.Provenance;
import java.util.List;
import java.util.stream.Stream;

/** Builds a calibrated {@link LinearRanker} from one hyperplane per label and the faces' held-out margins. */
public final class LinearRankerFactory {
    private LinearRankerFactory() {}

    /**
     * Trains the {@link SharedAxes} and calibrates them jointly with the margins.
     *
     * @param margins one hyperplane per label of {@code trainingSet}
     * @param heldOutMargins each face's margins from models that were not trained on that person
     */
    public static LinearRanker createWithSharedAxes(
            TrainingSet trainingSet,
            List<Hyperplane> margins,
            float[][] heldOutMargins,
            Prior prior,
            Provenance provenance,
            Batch batch) {
        List<CrossValidatedHyperplane> axes = SharedAxes.trainAxes(trainingSet, heldOutMargins, batch);
        List<Hyperplane> hyperplanes = Stream.concat(
                        margins.stream(), axes.stream().map(CrossValidatedHyperplane::hyperplane))
                .toList();
        List<double[]> coordinates =
                axes.stream().map(CrossValidatedHyperplane::heldOutScores).toList();
        Calibration calibration = Calibration.fit(heldOutMargins, coordinates, trainingSet.labelIndices(), prior);
        return LinearRanker.of(trainingSet.labels(), trainingSet.data().space(), hyperplanes, calibration, provenance);
    }

    /** Applies temperature scaling only, so that labels are ranked by margin as in the first-name paper. */
    public static LinearRanker createWithTemperature(
            TrainingSet trainingSet, List<Hyperplane> margins, float[][] heldOutMargins, Provenance provenance) {
        Calibration calibration = Calibration.fitTemperature(heldOutMargins, trainingSet.labelIndices());
        return LinearRanker.of(trainingSet.labels(), trainingSet.data().space(), margins, calibration, provenance);
    }
}
