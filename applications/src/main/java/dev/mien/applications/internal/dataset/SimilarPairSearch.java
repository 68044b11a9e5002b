package dev.mien.applications.internal.dataset;

import dev.mien.core.math.LinearMap;
import dev.mien.core.math.SparseVector;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Selects the pairs of vectors that may have a high cosine similarity, in O(n log n) time for any distribution of the
 * vectors. Each vector has a signature of random hyperplane bits. The signatures are sorted under several permutations
 * of the bits, and each is paired with a fixed number of its successors (Charikar, 2002).
 */
final class SimilarPairSearch {
    private static final int WORD_COUNT = 8;
    private static final int BIT_COUNT = WORD_COUNT * Long.SIZE;
    private static final int ROTATION_COUNT = 6;
    private static final int WINDOW_SIZE = 16;

    /** Up to this count, enumerating all pairs is no slower than the search. */
    private static final int MAX_EXHAUSTIVE_COUNT = 1000;

    /** Consumes the indices of two different vectors. */
    @FunctionalInterface
    interface PairConsumer {
        void accept(int first, int second);
    }

    private SimilarPairSearch() {}

    /**
     * Passes the candidate pairs to {@code consumer}, which must verify them. A pair may be passed several times. Equal
     * signatures are ordered by index, so sort the vectors first if the result must be independent of their order.
     */
    static void forEachCandidate(
            int vectorCount, IntFunction<float[]> vectors, double minCosine, PairConsumer consumer) {
        if (vectorCount <= MAX_EXHAUSTIVE_COUNT) {
            for (int first = 0; first < vectorCount; first++) {
                for (int second = first + 1; second < vectorCount; second++) {
                    consumer.accept(first, second);
                }
            }
            return;
        }
        long[] signatures = computeSignatures(vectorCount, vectors);
        int maxDistance = computeMaxHammingDistance(minCosine);
        for (int permutation = 0; permutation < WORD_COUNT * ROTATION_COUNT; permutation++) {
            int[] order = sortSignatures(signatures, permutation);
            for (int rank = 0; rank < vectorCount; rank++) {
                for (int next = rank + 1; next < Math.min(vectorCount, rank + 1 + WINDOW_SIZE); next++) {
                    if (computeHammingDistance(signatures, order[rank], order[next]) <= maxDistance) {
                        consumer.accept(order[rank], order[next]);
                    }
                }
            }
        }
    }

    private static long[] computeSignatures(int vectorCount, IntFunction<float[]> vectors) {
        LinearMap hyperplanes = createHyperplanes(vectors.apply(0).length);
        long[] signatures = new long[vectorCount * WORD_COUNT];
        for (int index = 0; index < vectorCount; index++) {
            float[] projections = hyperplanes.apply(SparseVector.of(vectors.apply(index)));
            for (int bit = 0; bit < BIT_COUNT; bit++) {
                signatures[index * WORD_COUNT + bit / Long.SIZE] |=
                        (projections[bit] > 0 ? 1L : 0L) << (bit % Long.SIZE);
            }
        }
        return signatures;
    }

    private static LinearMap createHyperplanes(int dimension) {
        Random random = new Random(0);
        LinearMap.Builder builder = LinearMap.builder(dimension, BIT_COUNT);
        float[] normal = new float[dimension];
        for (int bit = 0; bit < BIT_COUNT; bit++) {
            for (int i = 0; i < dimension; i++) {
                normal[i] = (float) random.nextGaussian();
            }
            builder.output(bit, normal, 0);
        }
        return builder.build();
    }

    /** Returns the mean plus four standard deviations of the binomial distance of two vectors at {@code cosine}. */
    private static int computeMaxHammingDistance(double cosine) {
        double probability = Math.acos(cosine) / Math.PI;
        return (int) Math.ceil(BIT_COUNT * probability + 4 * Math.sqrt(BIT_COUNT * probability * (1 - probability)));
    }

    /** Returns the vector indices, sorted by one rotated word of their signatures. */
    private static int[] sortSignatures(long[] signatures, int permutation) {
        long[] keys = new long[signatures.length / WORD_COUNT];
        long indexMask = -1L >>> Long.numberOfLeadingZeros(keys.length);
        int rotation = permutation / WORD_COUNT * Long.SIZE / ROTATION_COUNT;
        Arrays.setAll(
                keys,
                index -> (Long.rotateLeft(signatures[index * WORD_COUNT + permutation % WORD_COUNT], rotation)
                                & ~indexMask)
                        | index);
        return Arrays.stream(keys)
                .sorted()
                .mapToInt(key -> (int) (key & indexMask))
                .toArray();
    }

    private static int computeHammingDistance(long[] signatures, int first, int second) {
        int distance = 0;
        for (int word = 0; word < WORD_COUNT; word++) {
            distance += Long.bitCount(signatures[first * WORD_COUNT + word] ^ signatures[second * WORD_COUNT + word]);
        }
        return distance;
    }

    /** Returns the indices of {@code vectors}, in an order that depends only on their contents. */
    static int[] sortByContent(float[][] vectors) {
        return IntStream.range(0, vectors.length)
                .boxed()
                .sorted((first, second) -> Arrays.compare(vectors[first], vectors[second]))
                .mapToInt(index -> index)
                .toArray();
    }
}
