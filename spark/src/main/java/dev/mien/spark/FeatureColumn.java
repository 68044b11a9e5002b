package dev.mien.spark;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.SparseVector;
import java.util.Arrays;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Converts between feature vectors and a column of Spark ML vectors, which any Spark ML estimator accepts. The column's
 * metadata records the {@link FeatureSpace}, so that a model rejects features of another pipeline. Parquet preserves
 * the metadata.
 */
public final class FeatureColumn {
    private static final String SPACE_KEY = "mien.space";
    private static final String DETECTED_KEY = "mien.detected";
    private static final String CHANNELS_KEY = "mien.channels";

    private FeatureColumn() {}

    /**
     * Creates the schema field of a features column.
     *
     * @param name the column name
     * @param space the feature space to record in the metadata
     * @return a nullable vector field
     */
    public static StructField field(String name, FeatureSpace space) {
        return field(name, space, false);
    }

    /** {@code detected} records that the faces come from a detector and may include bystanders, unlike crops. */
    static StructField field(String name, FeatureSpace space, boolean detected) {
        Metadata mienMetadata = new MetadataBuilder()
                .putBoolean(DETECTED_KEY, detected)
                .putString(SPACE_KEY, space.id())
                .putLongArray(
                        CHANNELS_KEY,
                        space.channelLengths().stream()
                                .mapToLong(length -> length)
                                .toArray())
                .build();
        return new StructField(
                name,
                SQLDataTypes.VectorType(),
                true,
                new AttributeGroup(name, space.length()).toMetadata(mienMetadata));
    }

    /**
     * Reads the feature space from a column's metadata.
     *
     * @param schema the schema of a DataFrame
     * @param name the name of a column that was created with {@link #field}
     * @return the column's feature space
     * @throws IllegalArgumentException if the column is absent, is not a vector column, or lacks the metadata
     */
    public static FeatureSpace space(StructType schema, String name) {
        Metadata metadata =
                Schemas.requireColumn(schema, name, SQLDataTypes.VectorType()).metadata();
        Preconditions.checkArgument(
                metadata.contains(SPACE_KEY),
                "The column \"%s\" has no metadata that identifies its pipeline."
                        + " Create it with a FaceTransformer, or give it the metadata of FeatureColumn.field",
                name);
        return new FeatureSpace(
                metadata.getString(SPACE_KEY),
                Arrays.stream(metadata.getLongArray(CHANNELS_KEY))
                        .mapToObj(Math::toIntExact)
                        .toList());
    }

    static boolean isDetected(StructType schema, String name) {
        Metadata metadata = Schemas.requireColumn(schema, name).metadata();
        return metadata.contains(DETECTED_KEY) && metadata.getBoolean(DETECTED_KEY);
    }

    /**
     * Converts a feature vector to a Spark ML vector.
     *
     * @param features the feature vector
     * @return the same values, dense or sparse, whichever is smaller
     */
    public static Vector toVector(FeatureVector features) {
        return toVector(features.values());
    }

    static Vector toVector(SparseVector values) {
        int[] indices = new int[values.nonZeroCount()];
        double[] doubleValues = new double[indices.length];
        for (int n = 0; n < indices.length; n++) {
            indices[n] = values.index(n);
            doubleValues[n] = values.value(n);
        }
        return Vectors.sparse(values.length(), indices, doubleValues).compressed();
    }

    /**
     * Converts a Spark ML vector to a feature vector.
     *
     * @param space the feature space of the vector's column
     * @param vector a value of that column
     * @return the same values in single precision
     * @throws IllegalArgumentException if the size of {@code vector} differs from the length of {@code space}
     */
    public static FeatureVector toFeatures(FeatureSpace space, Vector vector) {
        return new FeatureVector(space, toSparseVector(vector));
    }

    static SparseVector toSparseVector(Vector vector) {
        var sparse = vector.toSparse();
        double[] doubleValues = sparse.values();
        float[] values = new float[doubleValues.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) doubleValues[i];
        }
        return SparseVector.of(sparse.size(), sparse.indices(), values);
    }
}
