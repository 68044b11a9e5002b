package dev.mien.spark;

import dev.mien.applications.FaceClassifier;
import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.linear.LinearRanker;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.Ranking;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The fitted model of a {@link PairwiseEstimator}, which ranks the labels for each row with non-null features. Only the
 * ranker is broadcast, not the per-pair weights.
 */
public final class PairwiseTransformer extends Model<PairwiseTransformer> implements DefaultParamsWritable {
    private static final long serialVersionUID = 1;
    private static final String MODEL_PART = "model";

    private final String uid;
    private final Param<String> featuresCol;
    private final Param<String> predictionCol;
    private final IntParam topLabels;
    private transient @Nullable Classifier classifier;
    private transient @Nullable BroadcastCache<Classifier> ranker;

    /**
     * Creates a stage without a classifier. Spark calls this constructor to copy and load stages.
     *
     * @param uid the unique id of the stage
     */
    public PairwiseTransformer(String uid) {
        this.uid = uid;
        this.featuresCol = new Param<>(uid, "featuresCol", "the input column of feature vectors");
        this.predictionCol = new Param<>(uid, "predictionCol", "the output column of predictions");
        this.topLabels =
                new IntParam(uid, "topLabels", "the maximum number of labels per ranking", ParamValidators.gtEq(1));
        setDefault(featuresCol, "features");
        setDefault(predictionCol, "prediction");
        setDefault(topLabels, 5);
    }

    PairwiseTransformer setClassifier(Classifier trained) {
        classifier = trained;
        ranker = new BroadcastCache<>(
                Classifier.class, trained instanceof PairwiseAttributeModel pairs ? pairs.ranker() : trained);
        return this;
    }

    /** {@return the {@link PairwiseAttributeModel}, or the {@link LinearRanker} if {@code rankerOnly} was set} */
    public Classifier classifier() {
        return Objects.requireNonNull(classifier, "This stage was neither fitted nor loaded");
    }

    /**
     * Sets the input column of feature vectors.
     *
     * @param name the column name; the default is the estimator's
     * @return this stage
     */
    public PairwiseTransformer setFeaturesCol(String name) {
        return (PairwiseTransformer) set(featuresCol, name);
    }

    /**
     * Sets the output column of predictions.
     *
     * @param name the column name; the default is the estimator's
     * @return this stage
     */
    public PairwiseTransformer setPredictionCol(String name) {
        return (PairwiseTransformer) set(predictionCol, name);
    }

    /**
     * Sets the maximum number of labels in each ranking.
     *
     * @param count at least 1; the default is 5
     * @return this stage
     * @throws IllegalArgumentException if {@code count} is less than 1
     */
    public PairwiseTransformer setTopLabels(int count) {
        return (PairwiseTransformer) set(topLabels, count);
    }

    @Override
    public Dataset<Row> transform(Dataset<?> faces) {
        transformSchema(faces.schema());
        BroadcastModel<Classifier> broadcast = Objects.requireNonNull(ranker).getOrBroadcast(faces);
        int topLabelCount = (Integer) getOrDefault(topLabels);
        UDF1<Vector, Row> rank = vector -> {
            Classifier model = broadcast.get();
            Ranking ranking = model.rank(FeatureColumn.toFeatures(model.space(), vector));
            return RowConverters.toCategoryRow(
                    ranking, ranking.bestIfAtLeast(FaceClassifier.DEFAULT_CONFIDENCE_THRESHOLD), topLabelCount);
        };
        Column features = Schemas.quoteColumn(getOrDefault(featuresCol));
        return faces.withColumn(
                getOrDefault(predictionCol),
                functions.when(
                        features.isNotNull(),
                        functions
                                .udf(rank, RowConverters.CATEGORY_SCHEMA)
                                .withName("mien_rank")
                                .apply(features)));
    }

    @Override
    public StructType transformSchema(StructType schema) {
        classifier().requireSpace(FeatureColumn.space(schema, getOrDefault(featuresCol)));
        return Schemas.appendColumns(
                schema, new StructType().add(getOrDefault(predictionCol), RowConverters.CATEGORY_SCHEMA));
    }

    @Override
    public String uid() {
        return uid;
    }

    @Override
    public Param<?>[] params() {
        return new Param<?>[] {featuresCol, predictionCol, topLabels};
    }

    @Override
    public PairwiseTransformer copy(ParamMap extra) {
        PairwiseTransformer copy = defaultCopy(extra);
        copy.classifier = classifier;
        copy.ranker = ranker;
        return copy.setParent(parent());
    }

    /** {@return a writer that saves the params and the classifier, as {@code model.mien}, in one directory} */
    @Override
    public MLWriter write() {
        return StagePersistence.createWriter(DefaultParamsWritable.super.write(), Map.of(MODEL_PART, classifier()));
    }

    /** {@return a reader of stages that {@link #write()} saved} */
    public static MLReader<PairwiseTransformer> read() {
        return StagePersistence.createReader(
                (stage, persistence) -> stage.setClassifier(persistence.loadPart(MODEL_PART, Classifier.class)));
    }
}
