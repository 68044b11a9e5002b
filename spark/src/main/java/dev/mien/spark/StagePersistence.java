package dev.mien.spark;

import dev.mien.core.store.ModelFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.SparkSession;

/** Saves a stage as Spark's standard params directory, with one model file for each Mien object of the stage. */
final class StagePersistence {
    /** Loads the model files into a stage whose params have been restored. */
    @FunctionalInterface
    interface PartLoader<S> {
        S loadParts(S stage, StagePersistence persistence) throws IOException;
    }

    private final Path directory;
    private final FileSystem fileSystem;

    private StagePersistence(SparkSession spark, String path) throws IOException {
        this.directory = new Path(path);
        this.fileSystem = directory.getFileSystem(spark.sparkContext().hadoopConfiguration());
    }

    static MLWriter createWriter(MLWriter paramsWriter, Map<String, Object> parts) {
        return new MLWriter() {
            @Override
            public void saveImpl(String path) {
                try {
                    paramsWriter.session(sparkSession()).save(path);
                    StagePersistence persistence = new StagePersistence(sparkSession(), path);
                    for (Map.Entry<String, Object> part : parts.entrySet()) {
                        persistence.savePart(part.getKey(), part.getValue());
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(path + " could not be saved: " + e.getMessage(), e);
                }
            }
        };
    }

    static <S> MLReader<S> createReader(PartLoader<S> partLoader) {
        return new MLReader<>() {
            @Override
            public S load(String path) {
                S stage = new DefaultParamsReadable<S>() {}.read()
                        .session(sparkSession())
                        .load(path);
                try {
                    return partLoader.loadParts(stage, new StagePersistence(sparkSession(), path));
                } catch (IOException e) {
                    throw new UncheckedIOException(e.getMessage(), e);
                }
            }
        };
    }

    <T> T loadPart(String name, Class<T> type) throws IOException {
        try (InputStream in = new BufferedInputStream(fileSystem.open(resolvePartFile(name)))) {
            return ModelFile.load(
                    type,
                    ModelSerializer.STORAGE_CODECS,
                    in,
                    resolvePartFile(name).toString());
        }
    }

    private void savePart(String name, Object value) throws IOException {
        Path file = resolvePartFile(name);
        try (OutputStream out = ModelSerializer.STORAGE_CODECS.holdsFaces(value)
                ? FileSystem.create(fileSystem, file, new FsPermission("600"))
                : fileSystem.create(file)) {
            ModelFile.save(value, ModelSerializer.STORAGE_CODECS, out);
        }
    }

    private Path resolvePartFile(String name) {
        return new Path(directory, name + ".mien");
    }
}
