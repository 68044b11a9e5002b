package dev.mien.features.internal.haar;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.StringTokenizer;

/**
 * A trained cascade of boosted decision trees over Haar-like features. A window is accepted if its score reaches the
 * threshold of every stage.
 *
 * @param side the width and height of a window, in pixels
 */
record HaarCascade(int side, List<Stage> stages) {
    /** The amount that OpenCV subtracts from each stage threshold. */
    private static final float THRESHOLD_EPSILON = 1e-5f;

    record Stage(float threshold, List<Tree> trees) {}

    /**
     * A decision tree stored as a lookup table, for branchless evaluation.
     *
     * @param scores the leaf values, indexed by one bit per split; the first split is the most significant bit, and 1
     *     means "below the threshold"
     */
    @SuppressWarnings("ArrayRecordComponent") // The array does not escape the package.
    record Tree(List<Split> splits, float[] scores) {}

    /** Compares a weighted sum of two or three rectangles, variance-normalized per window, with a threshold. */
    record Split(List<WeightedRectangle> rectangles, float threshold) {}

    record WeightedRectangle(int x, int y, int width, int height, int weight) {}

    /** Parses OpenCV's XML format by string search, because initializing an XML parser is slower than a detection. */
    static HaarCascade load(String resource) {
        try (InputStream in = Objects.requireNonNull(HaarCascade.class.getResourceAsStream(resource), resource)) {
            String xml = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            List<List<WeightedRectangle>> features = findElements(xml, "rects").stream()
                    .map(HaarCascade::parseRectangles)
                    .toList();
            Iterator<String> thresholds = findElements(xml, "stageThreshold").iterator();
            List<Stage> stages = new ArrayList<>();
            for (String stage : findElements(xml, "weakClassifiers")) {
                Iterator<String> leaves = findElements(stage, "leafValues").iterator();
                List<Tree> trees = new ArrayList<>();
                for (String nodes : findElements(stage, "internalNodes")) {
                    trees.add(buildTree(parseNumbers(nodes), parseNumbers(leaves.next()), features));
                }
                stages.add(new Stage(Float.parseFloat(thresholds.next()) - THRESHOLD_EPSILON, trees));
            }
            return new HaarCascade(Integer.parseInt(findElements(xml, "width").get(0)), stages);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each node has four numbers: left child, right child, feature, threshold. A child {@code c <= 0} is leaf -c. */
    private static Tree buildTree(float[] nodes, float[] leaves, List<List<WeightedRectangle>> features) {
        List<Split> splits = new ArrayList<>();
        for (int offset = 0; offset < nodes.length; offset += 4) {
            splits.add(new Split(features.get((int) nodes[offset + 2]), nodes[offset + 3]));
        }
        float[] scores = new float[1 << splits.size()];
        for (int outcomes = 0; outcomes < scores.length; outcomes++) {
            int node = 0;
            do {
                int below = (outcomes >> (splits.size() - 1 - node)) & 1;
                node = (int) nodes[4 * node + 1 - below];
            } while (node > 0);
            scores[outcomes] = leaves[-node];
        }
        return new Tree(splits, scores);
    }

    private static List<WeightedRectangle> parseRectangles(String featureXml) {
        List<WeightedRectangle> rectangles = new ArrayList<>();
        for (String rectangleXml : findElements(featureXml, "_")) {
            float[] fields = parseNumbers(rectangleXml);
            rectangles.add(new WeightedRectangle(
                    (int) fields[0], (int) fields[1], (int) fields[2], (int) fields[3], (int) fields[4]));
        }
        return rectangles;
    }

    private static List<String> findElements(String xml, String name) {
        String startTag = "<" + name + ">";
        String endTag = "</" + name + ">";
        List<String> contents = new ArrayList<>();
        for (int offset = xml.indexOf(startTag);
                offset >= 0;
                offset = xml.indexOf(startTag, offset + startTag.length())) {
            contents.add(xml.substring(offset + startTag.length(), xml.indexOf(endTag, offset)));
        }
        return contents;
    }

    private static float[] parseNumbers(String text) {
        StringTokenizer tokens = new StringTokenizer(text);
        float[] numbers = new float[tokens.countTokens()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Float.parseFloat(tokens.nextToken());
        }
        return numbers;
    }
}
