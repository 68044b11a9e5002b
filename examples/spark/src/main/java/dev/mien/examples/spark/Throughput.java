package dev.mien.examples.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.pmod;
import static org.apache.spark.sql.functions.xxhash64;

import dev.mien.applications.FaceAnalyzer;
import dev.mien.applications.dataset.PhotoFiles;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.Trainer;
import dev.mien.classifiers.linear.LinearRanker;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import dev.mien.models.Pretrained;
import dev.mien.spark.FaceTransformer;
import dev.mien.spark.FeatureColumn;
import dev.mien.spark.PairwiseEstimator;
import dev.mien.spark.PhotoSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** Benchmarks the Spark stages against the local batch API. With the master {@code local[*]} both use all cores. */
public final class Throughput {
    private static final int ROUND_COUNT = 3;
    private static final int LABEL_COUNT = 20;
    private static final int LARGE_PAIR_FACE_COUNT = 6000;

    private Throughput() {}

    /**
     * Runs the benchmark and prints the timings.
     *
     * @param arguments a directory of photos for inference, and optionally a directory of at least 6,000 face crops for
     *     training
     * @throws IOException if the photo directory cannot be listed
     */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length < 1 || arguments.length > 2) {
            System.err.println("Usage: spark-submit --class " + Throughput.class.getName() + " JAR PHOTOS [CROPS]");
            System.exit(2);
        }
        try (SparkSession spark = SparkSession.builder().appName("Throughput").getOrCreate()) {
            measureInference(spark, arguments[0]);
            if (arguments.length == 2) {
                measureTraining(spark, arguments[1]);
            }
        }
    }

    private static void measureInference(SparkSession spark, String directory) throws IOException {
        List<Path> files = PhotoFiles.listPhotos(Path.of(directory));
        Dataset<Row> photos = PhotoSource.read(spark, directory);
        FaceAnalyzer analyzer = Pretrained.analyzer();
        FaceTransformer analysisStage = new FaceTransformer().setAnalyzer(analyzer);
        compareThroughput(
                "Predictions for " + files.size() + " photos",
                () -> analyzer.analyze(files, Batch.onAllCores(), outcome -> {}),
                () -> materializeColumns(analysisStage.transform(photos)));
        FacePipeline pipeline = Pretrained.pipeline();
        FaceTransformer extractionStage = new FaceTransformer().setPipeline(pipeline);
        compareThroughput(
                "Features for " + files.size() + " photos",
                () -> Batch.onAllCores()
                        .run("Extracting", files, file -> extractFeatures(pipeline, Photo.read(file)), outcome -> {}),
                () -> materializeColumns(extractionStage.transform(photos)));
    }

    private static List<FeatureVector> extractFeatures(FacePipeline pipeline, Photo photo) {
        return pipeline.detect(photo).stream()
                .map(face -> pipeline.features(photo, face))
                .toList();
    }

    /** Assigns pseudo-random labels, on which the solver converges about as slowly as on first names. */
    private static void measureTraining(SparkSession spark, String directory) throws IOException {
        FacePipeline pipeline = Pretrained.pipeline();
        Dataset<Row> faces = new FaceTransformer()
                .setPipeline(pipeline)
                .setCropped(true)
                .transform(PhotoSource.read(spark, directory))
                .where("error is null")
                .select(
                        col("features"),
                        pmod(xxhash64(col("path")), lit(LABEL_COUNT))
                                .cast("string")
                                .as("label"),
                        col("path").as("person"))
                .persist(StorageLevel.DISK_ONLY());
        faces.count();
        List<Sample> samples = new ArrayList<>();
        faces.toLocalIterator()
                .forEachRemaining(row -> samples.add(new Sample(
                        FeatureColumn.toFeatures(pipeline.space(), row.<Vector>getAs(0)),
                        row.getString(1),
                        row.getString(2))));
        Trainer<LinearRanker> trainer = PairwiseAttributeModel.trainer().rankerOnly();
        compareThroughput(
                "Training " + LABEL_COUNT + " labels on " + samples.size() + " faces",
                () -> trainer.train(LabelledFeatures.of(samples)),
                () -> new PairwiseEstimator().setRankerOnly(true).fit(faces));

        measureSinglePair(LabelledFeatures.of(samples.subList(0, Math.min(samples.size(), LARGE_PAIR_FACE_COUNT)))
                .map(face -> face.withLabel("" + Integer.parseInt(face.label()) % 2)));
    }

    /** Times a two-class model on one thread. It includes calibration, so it is an upper bound on one pair's cost. */
    private static void measureSinglePair(LabelledFeatures pair) {
        System.out.printf(
                Locale.ROOT,
                "One pair of %d faces on one core, with calibration: %.2f s. Features per face: %.0f KB%n",
                pair.size(),
                measureSeconds(
                        () -> PairwiseAttributeModel.trainer().rankerOnly().train(pair, Batch.serial())),
                pair.samples().stream()
                                .mapToLong(face -> face.features().values().sizeInBytes())
                                .average()
                                .orElseThrow()
                        / 1000);
    }

    /** Evaluates every output column by writing to the no-op sink. */
    private static void materializeColumns(Dataset<Row> faces) {
        faces.drop("content").write().format("noop").mode("overwrite").save();
    }

    /** Interleaves the two runs, and reports the minimum time of each. */
    private static void compareThroughput(String task, Runnable localRun, Runnable sparkRun) {
        double localSeconds = Double.POSITIVE_INFINITY;
        double sparkSeconds = Double.POSITIVE_INFINITY;
        for (int round = 0; round < ROUND_COUNT; round++) {
            localSeconds = Math.min(localSeconds, measureSeconds(localRun));
            sparkSeconds = Math.min(sparkSeconds, measureSeconds(sparkRun));
        }
        System.out.printf(
                Locale.ROOT,
                "%s: local %.1f s, Spark %.1f s, which is %.0f%% of the local throughput%n",
                task,
                localSeconds,
                sparkSeconds,
                100 * localSeconds / sparkSeconds);
    }

    private static double measureSeconds(Runnable task) {
        long start = System.nanoTime();
        task.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
