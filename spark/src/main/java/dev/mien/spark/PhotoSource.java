package dev.mien.spark;

import dev.mien.applications.dataset.PhotoFiles;
import dev.mien.core.internal.Preconditions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Reads the photos of a directory tree on any Hadoop file system, as the input of {@link FaceTransformer} or {@link
 * GeoAggregator}. It selects the same files as {@link PhotoFiles#listPhotos}, and checks each file's length before it
 * loads the file, so no file fails the job. Spark's {@code binaryFile} source, in contrast, loads videos into the heap,
 * fails on an unreadable file, and omits camera files such as {@code _DSC0001.JPG}.
 *
 * <p>The result has one row per photo: {@code path}; {@code relative_path}, which is relative to the directory and
 * separated by slashes; the file's bytes in {@code content}; and {@code read_error}, which names the file and the cause
 * if {@code content} is null. A query that uses neither of the last two columns opens no file.
 */
public final class PhotoSource {
    static final String READ_ERROR_COLUMN = "read_error";

    /** Spark holds several copies of a row in each task, and an executor's default heap is 1 GB. */
    private static final int DEFAULT_MAX_BYTES = 64 << 20;

    /** The limit that Spark's default settings impose on its own file sources. */
    private static final int MAX_FILES_PER_PARTITION = 32;

    private PhotoSource() {}

    /**
     * Reads the photos of up to 64 MB. A larger photo has a row with a {@code read_error}.
     *
     * @param spark the session
     * @param directory the path or URI of the root directory, which is not a glob pattern
     * @return one row per photo, sorted by path
     * @throws IOException if {@code directory} cannot be listed
     */
    public static Dataset<Row> read(SparkSession spark, String directory) throws IOException {
        return read(spark, directory, DEFAULT_MAX_BYTES);
    }

    /**
     * Reads the photos of up to {@code maxBytes}. A larger photo has a row with a {@code read_error}.
     *
     * @param spark the session
     * @param directory the path or URI of the root directory, which is not a glob pattern
     * @param maxBytes the maximum file length, at least 1; each task needs several times as much heap
     * @return one row per photo, sorted by path
     * @throws IOException if {@code directory} cannot be listed
     * @throws IllegalArgumentException if {@code maxBytes} is below 1
     */
    public static Dataset<Row> read(SparkSession spark, String directory, int maxBytes) throws IOException {
        Preconditions.checkAtLeast("maxBytes", maxBytes, 1);
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        Configuration configuration = context.hadoopConfiguration();
        FileSystem fileSystem = new Path(directory).getFileSystem(configuration);
        Path root = fileSystem.makeQualified(new Path(directory));
        List<String> relativePaths = fileSystem instanceof LocalFileSystem local
                ? listLocalPhotos(local.pathToFile(root).toPath())
                : listRemotePhotos(fileSystem, root);
        int partitionCount = Math.max(
                Math.min(context.defaultParallelism(), relativePaths.size()),
                1 + relativePaths.size() / MAX_FILES_PER_PARTITION);
        Column relativePath = functions.col("relative_path");
        Column path = functions.concat(functions.lit(toPrefix(root)), relativePath);
        Column file = functions
                .udf(
                        new FileContentUdf(context.broadcast(new SerializableConfiguration(configuration)), maxBytes),
                        FileContentUdf.SCHEMA)
                .withName("mien_read_file")
                .apply(path);
        return spark.createDataset(
                        context.parallelize(relativePaths, partitionCount).rdd(), Encoders.STRING())
                .toDF("relative_path")
                .select(path.as("path"), relativePath, file.as("file"))
                .select("path", "relative_path", "file.*");
    }

    /** Hadoop's local listing would follow cycles of symbolic links, and fail on an unreadable subdirectory. */
    private static List<String> listLocalPhotos(java.nio.file.Path root) throws IOException {
        String separator = root.getFileSystem().getSeparator();
        return PhotoFiles.listPhotos(root).stream()
                .map(file -> root.relativize(file).toString().replace(separator, Path.SEPARATOR))
                .toList();
    }

    static List<String> listRemotePhotos(FileSystem fileSystem, Path root) throws IOException {
        if (!fileSystem.getFileStatus(root).isDirectory()) {
            throw new IOException(root + " is not a directory");
        }
        int prefixLength = toPrefix(Path.getPathWithoutSchemeAndAuthority(root)).length();
        List<String> relativePaths = new ArrayList<>();
        RemoteIterator<LocatedFileStatus> files = fileSystem.listFiles(root, /* recursive= */ true);
        while (files.hasNext()) {
            String relativePath = Path.getPathWithoutSchemeAndAuthority(
                            files.next().getPath())
                    .toString()
                    .substring(prefixLength);
            if (PhotoFiles.isPhotoPath(relativePath)) {
                relativePaths.add(relativePath);
            }
        }
        relativePaths.sort(Comparator.naturalOrder());
        return relativePaths;
    }

    private static String toPrefix(Path directory) {
        String text = directory.toString();
        return text.endsWith(Path.SEPARATOR) ? text : text + Path.SEPARATOR;
    }
}
