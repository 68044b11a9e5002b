package dev.mien.examples.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.regexp_extract;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.FaceModel;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.features.FacePipeline;
import dev.mien.models.Pretrained;
import dev.mien.spark.FaceTransformer;
import dev.mien.spark.PairwiseEstimator;
import dev.mien.spark.PhotoSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** Analyzes every face in a directory with one subdirectory per label, and trains a classifier of the labels. */
public final class DescribeAndTrain {
    private DescribeAndTrain() {}

    /**
     * Runs the job.
     *
     * @param arguments the photo directory, the output directory of the Parquet table, which must not exist, and the
     *     output model file on the driver
     * @throws IOException if the photo directory cannot be listed, the table exists or the model cannot be saved
     */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 3) {
            System.err.println(
                    "Usage: spark-submit --class " + DescribeAndTrain.class.getName() + " JAR PHOTOS TABLE MODEL");
            System.exit(2);
        }
        String photoDirectory = arguments[0];
        String tablePath = arguments[1];
        Path modelFile = Path.of(arguments[2]);
        checkReplaceable(modelFile);
        try (SparkSession spark =
                SparkSession.builder().appName("Describe and train").getOrCreate()) {
            // A file at the top level has an empty label, and is not trained on.
            Dataset<Row> photos = PhotoSource.read(spark, photoDirectory)
                    .withColumn("label", regexp_extract(col("relative_path"), "^([^/]+)/", 1));

            FacePipeline pipeline = Pretrained.pipeline();
            FaceTransformer transformer =
                    new FaceTransformer().setPipeline(pipeline).setAnalyzer(Pretrained.analyzer());
            createPrivateDirectory(tablePath, spark);
            transformer
                    .transform(photos)
                    .drop("content")
                    .write()
                    .mode(SaveMode.Append)
                    .parquet(tablePath);

            Dataset<Row> faces = spark.read().parquet(tablePath);
            faces.select("label", "answers.age.value", "answers.gender.answer", "error")
                    .show(10, 80);

            PairwiseEstimator estimator = new PairwiseEstimator()
                    .setTrainer(PairwiseAttributeModel.trainer().seed(1));
            FaceClassifier.of(pipeline, estimator.fit(faces).classifier()).save(modelFile);
        }
    }

    /** Throws before the job starts if saving would replace anything but a model, such as a photo. */
    private static void checkReplaceable(Path modelFile) throws IOException {
        if (Files.exists(modelFile) && Files.size(modelFile) > 0) {
            try {
                FaceModel.load(modelFile);
            } catch (IOException e) {
                throw new IOException("The output file will not be replaced: " + e.getMessage(), e);
            }
        }
    }

    /** Creates the directory of the table, which holds the faces' features, with access for its owner only. */
    private static void createPrivateDirectory(String path, SparkSession spark) throws IOException {
        var directory = new org.apache.hadoop.fs.Path(path);
        FileSystem fileSystem = directory.getFileSystem(spark.sparkContext().hadoopConfiguration());
        if (fileSystem.exists(directory)) {
            throw new IOException(path + " already exists; expected a new directory for the table");
        }
        FileSystem.mkdirs(fileSystem, directory, new FsPermission("700"));
    }
}
