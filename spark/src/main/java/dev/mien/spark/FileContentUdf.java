package dev.mien.spark;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Maps a path to the file's bytes, or to an error message if the file is too large, missing or not accessible. Any
 * other failure, such as a network timeout, fails the task so that Spark retries it.
 */
record FileContentUdf(Broadcast<SerializableConfiguration> configuration, int maxBytes) implements UDF1<String, Row> {
    static final StructType SCHEMA = new StructType()
            .add("content", DataTypes.BinaryType)
            .add(PhotoSource.READ_ERROR_COLUMN, DataTypes.StringType);

    @Override
    public Row call(String path) throws IOException {
        Path file = new Path(path);
        FileSystem fileSystem = file.getFileSystem(configuration.value().value());
        try {
            // The checksum layer of the local file system rejects names that contain a colon.
            return readFile(
                    fileSystem instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : fileSystem, file);
        } catch (FileNotFoundException | AccessDeniedException | AccessControlException e) {
            return createErrorRow(path + " cannot be read: " + e.getMessage());
        }
    }

    private Row readFile(FileSystem fileSystem, Path file) throws IOException {
        FileStatus status = fileSystem.getFileStatus(file);
        if (status.isDirectory()) {
            return createErrorRow(file + " is a directory that cannot be listed");
        }
        if (status.getLen() > maxBytes) {
            return createErrorRow(file + " is too large: " + status.getLen() + " bytes exceed maxBytes = " + maxBytes
                    + " of PhotoSource.read");
        }
        if (status.getLen() == 0) {
            // A named pipe also has length 0, and opening it would block.
            return createErrorRow(file + " is empty");
        }
        try (FSDataInputStream in = fileSystem.open(file)) {
            return RowFactory.create(in.readNBytes((int) status.getLen()), null);
        }
    }

    private static Row createErrorRow(String message) {
        return RowFactory.create(null, message);
    }
}
