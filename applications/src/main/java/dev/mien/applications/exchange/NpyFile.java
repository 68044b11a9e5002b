package dev.mien.applications.exchange;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.AtomicFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/**
 * Reads and writes feature vectors as the rows of a NumPy {@code .npy} file. {@link NpyLabels} handles the labels and
 * person ids.
 *
 * <pre>{@code
 * NpyFile.write(Path.of("features.npy"), dataset.extract(pipeline).features());
 *
 * FeatureSpace space = NpyFile.space(embeddings, "my-network-v2");
 * LabelledFeatures data = NpyFile.read(embeddings, space, labels, people);
 * }</pre>
 *
 * <p>The output is float32, and readable only by its owner. The input may have format version 1 to 3; float16, float32,
 * float64, integer or boolean elements; either byte order; and C or Fortran order. Each value is rounded to a {@code
 * float}.
 */
public final class NpyFile {
    private NpyFile() {}

    /**
     * Writes the features of the samples in order, without the labels.
     *
     * @param file the destination
     * @param data the samples
     * @throws IOException if the file cannot be written
     */
    public static void write(Path file, LabelledFeatures data) throws IOException {
        write(file, data.samples().stream().map(Sample::features).toList());
    }

    /**
     * Writes feature vectors atomically: on failure, an existing file is unchanged.
     *
     * @param file the destination
     * @param vectors at least one vector, all in the same feature space
     * @throws IOException if the file cannot be written
     * @throws IllegalArgumentException if {@code vectors} is empty or mixes feature spaces
     */
    public static void write(Path file, List<FeatureVector> vectors) throws IOException {
        Preconditions.checkArgument(
                !vectors.isEmpty(), "There are no feature vectors to write to %s; expected at least one", file);
        write(file, vectors.get(0).space(), vectors.size(), vectors.iterator());
    }

    /**
     * Streams feature vectors to a file, with one vector in memory at a time.
     *
     * @param file the destination
     * @param space the feature space of the vectors
     * @param rowCount the number of vectors, at least 0
     * @param vectors the vectors
     * @throws IOException if the file cannot be written
     * @throws IllegalArgumentException unless there are exactly {@code rowCount} vectors, all in {@code space}
     */
    public static void write(Path file, FeatureSpace space, int rowCount, Iterator<FeatureVector> vectors)
            throws IOException {
        Preconditions.checkAtLeast("rowCount", rowCount, 0);
        ByteBuffer bytes = ByteBuffer.allocate(space.length() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        AtomicFile.writePrivate(file, out -> {
            NpyHeader.write(out, "<f4", List.of((long) rowCount, (long) space.length()));
            for (int row = 0; row < rowCount; row++) {
                Preconditions.checkArgument(
                        vectors.hasNext(), "%s: expected rowCount = %d vectors; got %d", file, rowCount, row);
                FeatureVector vector = vectors.next();
                space.checkContains(vector);
                bytes.asFloatBuffer().put(vector.toArray());
                out.write(bytes.array());
            }
            Preconditions.checkArgument(
                    !vectors.hasNext(), "%s: expected rowCount = %d vectors; got more", file, rowCount);
        });
    }

    /**
     * Creates a single-channel feature space whose length is the file's column count. Only the header is read.
     *
     * @param file the {@code .npy} file
     * @param id identifies the extractor of the values; a model trained on them accepts only a space with the same id
     * @return the feature space
     * @throws NpyException if the file is unreadable or is not a numeric matrix
     */
    public static FeatureSpace space(Path file, String id) throws NpyException {
        return NpyArray.read(file, array -> FeatureSpace.of(id, 1, getColumnCount(array)));
    }

    /**
     * Reads every row as a feature vector. The file does not identify its extractor, so only the length is checked.
     *
     * @param file the {@code .npy} file
     * @param space the feature space of the rows
     * @return one vector per row
     * @throws NpyException if the file is unreadable, has another column count, or contains a non-finite value
     */
    public static List<FeatureVector> read(Path file, FeatureSpace space) throws NpyException {
        List<FeatureVector> vectors = new ArrayList<>();
        forEachRow(file, space, vectors::add);
        return List.copyOf(vectors);
    }

    /**
     * Runs {@link #read(Path, FeatureSpace, List, List)} with every person id missing.
     *
     * @param file the {@code .npy} file
     * @param space the feature space of the rows
     * @param labels one label per row
     * @return the samples
     * @throws NpyException if the file is unreadable, has another shape, or contains a non-finite value
     */
    public static LabelledFeatures read(Path file, FeatureSpace space, List<String> labels) throws NpyException {
        return read(file, space, labels, Collections.nCopies(labels.size(), ""));
    }

    /**
     * Reads every row as a sample with a label and a {@linkplain Sample#person() person id}. Both are normalized
     * as in a CSV file, and a row whose label is missing, such as "nan", is omitted. Rows with nearly equal features
     * count as one person. Rows without a person id are also grouped by the bundled identity embedding, if the
     * features contain it.
     *
     * @param file the {@code .npy} file
     * @param space the feature space of the rows
     * @param labels one label per row
     * @param people one person id per row
     * @return the samples
     * @throws NpyException if the file is unreadable, has another shape, or contains a non-finite value
     * @throws IllegalArgumentException if {@code labels} and {@code people} differ in size
     */
    public static LabelledFeatures read(Path file, FeatureSpace space, List<String> labels, List<String> people)
            throws NpyException {
        Preconditions.checkArgument(
                labels.size() == people.size(),
                "people.size() is %d; expected labels.size() = %d",
                people.size(),
                labels.size());
        return NpyArray.read(file, array -> {
            validateColumnCount(array, space);
            if (array.rowCount() != labels.size()) {
                throw array.createShapeException("one row for each of " + labels.size() + " labels");
            }
            List<Sample> samples = new ArrayList<>();
            Iterator<String> labelIterator = labels.iterator();
            Iterator<String> personIterator = people.iterator();
            decodeRows(
                    array,
                    space,
                    vector -> samples.add(new Sample(vector, labelIterator.next(), personIterator.next())));
            List<Sample> normalized = RowSamples.normalizeSamples(samples);
            if (normalized.isEmpty()) {
                throw array.createException("has no row with a label");
            }
            return LabelledFeatures.of(normalized);
        });
    }

    /**
     * Streams the rows in order, for files that exceed the available memory.
     *
     * @param file the {@code .npy} file
     * @param space the feature space of the rows
     * @param action consumes each row
     * @return the number of rows
     * @throws NpyException if the file is unreadable, has another column count, or contains a non-finite value; in the
     *     last case the preceding rows have already been consumed
     */
    public static int forEachRow(Path file, FeatureSpace space, Consumer<FeatureVector> action) throws NpyException {
        return NpyArray.read(file, array -> {
            validateColumnCount(array, space);
            decodeRows(array, space, action);
            return array.rowCount();
        });
    }

    private static int getColumnCount(NpyArray array) throws NpyException {
        if (array.type().isText()) {
            throw array.createException("contains strings; expected numeric features. Use NpyLabels to read labels");
        }
        List<Long> shape = array.shape();
        if (shape.size() != 2) {
            throw array.createShapeException("two axes, with one row per face. Save "
                    + (shape.size() < 2 ? "array.reshape(1, -1) for one face" : "array.reshape(len(array), -1)"));
        }
        if (shape.get(1) < 1 || shape.get(1) > FeatureSpace.MAX_LENGTH) {
            throw array.createShapeException("1 to " + FeatureSpace.MAX_LENGTH + " columns");
        }
        return shape.get(1).intValue();
    }

    private static void validateColumnCount(NpyArray array, FeatureSpace space) throws NpyException {
        if (getColumnCount(array) != space.length()) {
            throw array.createShapeException("rows in the feature space " + space
                    + (array.rowCount() == space.length() ? ". If each column is a face, save array.T" : ""));
        }
    }

    private static void decodeRows(NpyArray array, FeatureSpace space, Consumer<FeatureVector> action)
            throws IOException {
        NpyDataType type = array.type();
        float[] values = new float[space.length()];
        array.forEachRow(values.length, (row, data, start, stride) -> {
            for (int column = 0; column < values.length; column++) {
                double value = type.readDouble(data, start + column * stride);
                values[column] = (float) value;
                if (!Float.isFinite(values[column])) {
                    throw array.createException("has " + value + " at [" + row + ", " + column
                            + "], but features must be finite and within the range of float32");
                }
            }
            action.accept(FeatureVector.of(space, values));
        });
    }
}
