package dev.mien.classifiers.forest;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Builds one unpruned tree, splitting until each leaf is pure or its samples have identical binned features. */
final class DecisionTreeBuilder {
    /** A node awaiting a split, whose samples occupy {@code [from, to)} of the sample array. */
    private record PendingNode(int node, int from, int to) {}

    /** {@code purity} sums {@code sum(count^2) / sum(count)} over both children. Higher means lower Gini impurity. */
    private record SplitCandidate(int feature, int bin, double purity) {}

    private static final SplitCandidate NO_SPLIT = new SplitCandidate(DecisionTree.LEAF, 0, 0);
    private static final int COUNTING_SORT_THRESHOLD = 40;

    private final List<BinnedFeature> columns;
    private final int[] labelIndices;
    private final int labelCount;
    private final int[] weights;
    private final Random random;
    private final int[] samples;
    private final int[] featureOrder;
    /** The current node's samples sorted by bin: the bin in the high 32 bits, and the sample index in the low 32. */
    private final long[] sortKeys;

    private final int[] binOffsets = new int[BinnedFeature.MAX_BIN_COUNT + 1];

    /** Creates a builder. {@code weights} holds the bootstrap multiplicity of each sample. */
    DecisionTreeBuilder(List<BinnedFeature> columns, int[] labelIndices, int labelCount, int[] weights, Random random) {
        this.columns = columns;
        this.labelIndices = labelIndices;
        this.labelCount = labelCount;
        this.weights = weights;
        this.random = random;
        this.samples = IntStream.range(0, weights.length)
                .filter(sample -> weights[sample] > 0)
                .toArray();
        this.featureOrder = IntStream.range(0, columns.size()).toArray();
        this.sortKeys = new long[samples.length];
    }

    DecisionTree build() {
        int[] features = new int[2 * samples.length];
        float[] thresholds = new float[features.length];
        int[] targets = new int[features.length];
        int nodeCount = 1;
        Deque<PendingNode> stack = new ArrayDeque<>(List.of(new PendingNode(0, 0, samples.length)));
        while (!stack.isEmpty()) {
            PendingNode pending = stack.pop();
            int[] counts = new int[labelCount];
            for (int i = pending.from; i < pending.to; i++) {
                counts[labelIndices[samples[i]]] += weights[samples[i]];
            }
            int majorityLabel = IntStream.range(0, labelCount).reduce(0, (a, b) -> counts[b] > counts[a] ? b : a);
            SplitCandidate split =
                    counts[majorityLabel] == Arrays.stream(counts).sum() ? NO_SPLIT : findBestSplit(pending, counts);
            features[pending.node] = split.feature;
            targets[pending.node] = split.feature == DecisionTree.LEAF ? majorityLabel : nodeCount;
            if (split.feature != DecisionTree.LEAF) {
                thresholds[pending.node] = columns.get(split.feature).getUpperEdge(split.bin);
                int middle = partitionSamples(pending, split);
                stack.push(new PendingNode(nodeCount++, pending.from, middle));
                stack.push(new PendingNode(nodeCount++, middle, pending.to));
            }
        }
        return new DecisionTree(
                Arrays.copyOf(features, nodeCount),
                Arrays.copyOf(thresholds, nodeCount),
                Arrays.copyOf(targets, nodeCount));
    }

    /** Evaluates {@code sqrt(featureCount)} random features, and more if all of those are constant in the node. */
    private SplitCandidate findBestSplit(PendingNode pending, int[] counts) {
        int featuresPerSplit = (int) Math.round(Math.sqrt(featureOrder.length));
        SplitCandidate best = NO_SPLIT;
        for (int triedCount = 0;
                triedCount < featureOrder.length
                        && (triedCount < featuresPerSplit || best.feature == DecisionTree.LEAF);
                triedCount++) {
            int drawnIndex = triedCount + random.nextInt(featureOrder.length - triedCount);
            int feature = featureOrder[drawnIndex];
            featureOrder[drawnIndex] = featureOrder[triedCount];
            featureOrder[triedCount] = feature;
            best = evaluateFeature(best, feature, pending, counts);
        }
        return best;
    }

    private SplitCandidate evaluateFeature(SplitCandidate currentBest, int feature, PendingNode pending, int[] counts) {
        sortByBin(columns.get(feature), pending);
        int[] leftCounts = new int[labelCount];
        long total = 0;
        long rightSquares = 0;
        for (long count : counts) {
            total += count;
            rightSquares += count * count;
        }
        long leftSquares = 0;
        long leftWeight = 0;
        SplitCandidate best = currentBest;
        for (int i = 0; i < pending.to - pending.from - 1; i++) {
            int label = labelIndices[(int) sortKeys[i]];
            int weight = weights[(int) sortKeys[i]];
            leftSquares += weight * (2L * leftCounts[label] + weight);
            rightSquares -= weight * (2L * (counts[label] - leftCounts[label]) - weight);
            leftCounts[label] += weight;
            leftWeight += weight;
            int bin = (int) (sortKeys[i] >> Integer.SIZE);
            int nextBin = (int) (sortKeys[i + 1] >> Integer.SIZE);
            if (bin != nextBin) {
                double purity = (double) leftSquares / leftWeight + (double) rightSquares / (total - leftWeight);
                best = purity > best.purity ? new SplitCandidate(feature, (bin + nextBin - 1) / 2, purity) : best;
            }
        }
        return best;
    }

    private void sortByBin(BinnedFeature column, PendingNode pending) {
        if (pending.to - pending.from < COUNTING_SORT_THRESHOLD) {
            for (int i = pending.from; i < pending.to; i++) {
                sortKeys[i - pending.from] = (long) column.getBin(samples[i]) << Integer.SIZE | samples[i];
            }
            Arrays.sort(sortKeys, 0, pending.to - pending.from);
            return;
        }
        Arrays.fill(binOffsets, 0);
        for (int i = pending.from; i < pending.to; i++) {
            binOffsets[column.getBin(samples[i]) + 1]++;
        }
        for (int bin = 1; bin < binOffsets.length; bin++) {
            binOffsets[bin] += binOffsets[bin - 1];
        }
        for (int i = pending.from; i < pending.to; i++) {
            int bin = column.getBin(samples[i]);
            sortKeys[binOffsets[bin]++] = (long) bin << Integer.SIZE | samples[i];
        }
    }

    /** Moves the left child's samples to the start of the node's range and returns the right child's offset. */
    private int partitionSamples(PendingNode pending, SplitCandidate split) {
        BinnedFeature column = columns.get(split.feature);
        int middle = pending.from;
        for (int i = pending.from; i < pending.to; i++) {
            int sample = samples[i];
            if (column.getBin(sample) <= split.bin) {
                samples[i] = samples[middle];
                samples[middle++] = sample;
            }
        }
        return middle;
    }
}
