package dev.mien.features.extract;

import java.util.Arrays;
import java.util.BitSet;

/** Max pooling that records the index of the descriptor behind each maximum. Ties go to the first descriptor. */
final class ArgmaxPooling {
    private static final int NONE = -1;

    private final int wordCount;
    private final float[] maxima;
    private final int[] argmax;
    private final BitSet[] channelDescriptors;

    ArgmaxPooling(int channelCount, int wordCount) {
        this.wordCount = wordCount;
        this.maxima = new float[channelCount * wordCount];
        this.argmax = new int[channelCount * wordCount];
        this.channelDescriptors = new BitSet[channelCount];
        Arrays.fill(argmax, NONE);
        Arrays.setAll(channelDescriptors, channel -> new BitSet());
    }

    /** Pools the sparse code of {@code descriptor} into {@code channel}. */
    void addCode(int channel, int descriptor, int[] nearest, float[] coefficients) {
        channelDescriptors[channel].set(descriptor);
        for (int k = 0; k < coefficients.length; k++) {
            int index = channel * wordCount + nearest[k];
            if (coefficients[k] > maxima[index]) {
                maxima[index] = coefficients[k];
                argmax[index] = descriptor;
            }
        }
    }

    /**
     * Assigns each feature's attribution to its argmax descriptor, and returns the total per descriptor. If a word does
     * not occur in a cell, its attribution is divided equally among the cell's descriptors, or among all descriptors if
     * the image is so small that the cell has none.
     */
    double[] distributeAttributions(float[] attributions, int descriptorCount) {
        double[] byDescriptor = new double[descriptorCount];
        for (int channel = 0; channel < channelDescriptors.length; channel++) {
            double unassigned = 0;
            for (int index = channel * wordCount; index < (channel + 1) * wordCount; index++) {
                if (argmax[index] == NONE) {
                    unassigned += attributions[index];
                } else {
                    byDescriptor[argmax[index]] += attributions[index];
                }
            }
            BitSet recipients =
                    channelDescriptors[channel].isEmpty() ? channelDescriptors[0] : channelDescriptors[channel];
            double perDescriptor = unassigned / recipients.cardinality();
            recipients.stream().forEach(descriptor -> byDescriptor[descriptor] += perDescriptor);
        }
        return byDescriptor;
    }
}
