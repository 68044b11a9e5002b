package dev.mien.classifiers.internal.pairwise;

import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.math.Kernels;
import dev.mien.core.store.Codec;
import dev.mien.core.store.Section;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Accumulates one label's margin: the sum of its pairwise hyperplanes, each signed so that the label is positive.
 * Partial sums can be merged in any order. Not thread-safe.
 */
public final class MarginAccumulator {
    static final Codec<MarginAccumulator> CODEC =
            Codec.of("pairwise-margin", MarginAccumulator.class, MarginAccumulator::write, MarginAccumulator::read);

    /**
     * Adding and then subtracting this constant rounds to a multiple of 2^-40. Sums of such values are exact, and
     * therefore order-independent, up to a magnitude of 8,192.
     */
    private static final double ROUNDING_CONSTANT = 0x1.8p12;

    /** The summed weights, followed by the summed offset. */
    private final double[] sums;

    /**
     * For each opponent label, the held-out score minus the full-fit score of each of this label's calibration faces.
     */
    private final SortedMap<String, float[]> corrections = new TreeMap<>();

    MarginAccumulator(int length) {
        this.sums = new double[length + 1];
    }

    void addPair(String opponent, float sign, Hyperplane hyperplane, float[] pairCorrections) {
        float[] weights = hyperplane.weights();
        for (int i = 0; i < weights.length; i++) {
            sums[i] += (sign * weights[i] + ROUNDING_CONSTANT) - ROUNDING_CONSTANT;
        }
        sums[weights.length] += (sign * hyperplane.offset() + ROUNDING_CONSTANT) - ROUNDING_CONSTANT;
        Kernels.get().scaleAndCap(pairCorrections, 0, pairCorrections.length, sign, Float.POSITIVE_INFINITY);
        corrections.put(opponent, pairCorrections);
    }

    /** Adds another partial sum of the same label, and returns this accumulator. */
    public MarginAccumulator merge(MarginAccumulator other) {
        Arrays.setAll(sums, i -> sums[i] + other.sums[i]);
        corrections.putAll(other.corrections);
        return this;
    }

    Hyperplane toHyperplane() {
        float[] weights = new float[sums.length - 1];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = (float) sums[i];
        }
        return new Hyperplane(weights, (float) sums[weights.length]);
    }

    /**
     * Converts this label's faces' margins to held-out margins, in place. A face is a training example only of its own
     * label's pairs, so only those pairs need a correction.
     */
    void applyHeldOutCorrections(List<String> labels, int labelIndex, List<float[]> marginsByFace) {
        Preconditions.checkArgument(
                corrections.size() == labels.size() - 1,
                "The margin of \"%s\" has %d pairs; expected %d",
                labels.get(labelIndex),
                corrections.size(),
                labels.size() - 1);
        corrections.forEach((label, pairCorrections) -> {
            int opponentIndex = Collections.binarySearch(labels, label);
            for (int faceIndex = 0; faceIndex < pairCorrections.length; faceIndex++) {
                marginsByFace.get(faceIndex)[labelIndex] += pairCorrections[faceIndex];
                marginsByFace.get(faceIndex)[opponentIndex] -= pairCorrections[faceIndex];
            }
        });
    }

    private void write(Section.Writer out) {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * sums.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(sums);
        out.bytes("sums", bytes.array())
                .texts("rivals", corrections.keySet())
                .rows("corrections", corrections.values().toArray(float[][]::new));
    }

    private static MarginAccumulator read(Section in) {
        DoubleBuffer sums =
                ByteBuffer.wrap(in.bytes("sums")).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
        MarginAccumulator accumulator =
                new MarginAccumulator(Preconditions.checkAtLeast("The margin's weight count", sums.remaining() - 1, 1));
        sums.get(accumulator.sums);
        List<String> opponents = in.texts("rivals");
        float[][] corrections = in.rows("corrections");
        Preconditions.checkArgument(
                opponents.size() == corrections.length,
                "corrections.length is %d; expected one row for each of %d opponent labels",
                corrections.length,
                opponents.size());
        IntStream.range(0, opponents.size())
                .forEach(i -> accumulator.corrections.put(opponents.get(i), corrections[i]));
        return accumulator;
    }
}
