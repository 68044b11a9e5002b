package dev.mien.applications.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.core.store.ModelFile;
import dev.mien.core.store.ModelFileException;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.JoinedExtractor;
import dev.mien.features.extract.SymmetricExtractor;
import dev.mien.features.texture.Pixels;
import dev.mien.testing.StoredNode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Loading must reject values that would cause non-termination, memory exhaustion or invalid outputs. */
@ExtendWith(FixtureNetworkCacheExtension.class)
class InvalidModelValuesTest {
    static Stream<Arguments> invalidValues() {
        return Stream.of(
                createCase("one-against-all", "linear-ranker", "labels", List.of("a", "b", "a"), "distinct"),
                createCase("one-against-all", "linear-map", "step", -1.0, "step"),
                createCase("one-against-all", "linear-map", "step", 3e38, "finite"),
                createCase("one-against-all", "calibration", "gain", Double.NaN, "finite"),
                createCase("pairwise", "pair-record", "accuracy", Double.NaN, "accuracy"),
                createCase("pairwise", "centre", "counts", new int[] {-1, 1, 1, 1, 1}, "count"),
                createCase("pairwise", "centre", "sums", Collections.nCopies(5, new float[1]), "centering mean"),
                createCase(
                        "powerset",
                        "powerset-combinations",
                        "counts",
                        IntStream.generate(() -> 1 << 30).limit(6).toArray(),
                        "sum of counts"),
                createCase("powerset-attribute", "nearest-neighbours", "points", createRaggedRows(120), "length"),
                createCase("ordinal", "ordinal-regressor", "marks", Collections.nCopies(1000, "many"), "quantile"),
                createCase("composite", "composite-regressor", "least", 1e9, "range"),
                createCase("composite", "composite-regressor", "errors", new float[] {1, 0}, "residualQuantiles"),
                createCase("composite", "composite-leaf", "mean", Double.NaN, "finite"),
                createCase("verifier", "whitened-view", "start", (long) Integer.MAX_VALUE, "start"),
                createCase("verifier", "hyperplane", "offset", Double.NaN, "finite"),
                createCase("verifier", "stranger-scores", "count", 1L << 30, "scores"),
                createCase("name-odds", "name-statistics", "first year", Integer.MAX_VALUE - 1L, "year"),
                createCase(
                        "name-odds",
                        "name-statistics",
                        "totals",
                        List.of(new float[] {-9, 1}, new float[] {1, 1}),
                        "births"),
                createCase("name-odds", "name-statistics", "delays", new short[] {9, 9, 9, 9, 9, 9}, "births"),
                createCase("distribution", "distribution-regressor", "channel", 4L, "channel"),
                createCase(
                        "distribution",
                        "distribution-regressor",
                        "transitions",
                        Collections.nCopies(8, new float[8]),
                        "sum of transitions"),
                createCase("distribution", "onnx-network", "bytes", new byte[] {1}, "SHA-256"),
                createCase("pipeline-embedded-networks", "detector-calibration", "minConfidence", 0.0, "minConfidence"),
                createCase("pipeline-embedded-networks", "detector-calibration", "scale", -1.0, "scale"),
                createCase("pipeline-embedded-networks", "network-detector", "smallestFace", 1e-9, "smallestFace"),
                createCase("pipeline-embedded-networks", "onnx-embedding", "scaleBlue", Double.NaN, "scale"),
                createCase("pipeline-embedded-networks", "onnx-embedding", "outputs", List.of("absent"), "[absent]"),
                createCase("pipeline-embedded-networks", "joined-extractor", "weights", new float[] {1}, "1 weights"),
                createCase("analyzer-quality", "quality-calibration", "medianNorm", Double.NaN, "medianNorm"),
                createCase("analyzer-quality", "analyzer-head", "confidenceThreshold", 2.0, "0 to 1"),
                createCase("analyzer-quality", "face-analyzer", "aligners", List.of(), "aligners"),
                createCase("pipeline-textures", "pixels", "scaling", "LOUD", "\"LOUD\""),
                createCase(
                        "pipeline-textures",
                        "symmetric-extractor",
                        "part",
                        createDeeplyNestedExtractor(),
                        "symmetric-extractor"));
    }

    @ParameterizedTest(name = "{1}: {2}")
    @MethodSource("invalidValues")
    void invalidValueIsReportedAsCorrupt(
            ModelFixture<?> fixture, String codecId, String fieldName, Object value, String expectedMessage)
            throws IOException {
        StoredNode root = StoredNode.read(fixture.readBytes());
        root.findFirst(codecId).values().put(fieldName, value);

        assertThatThrownBy(() -> fixture.load(root.toFileBytes()))
                .isInstanceOf(ModelFileException.class)
                .hasMessageContainingAll(" is corrupt: ", expectedMessage);
    }

    @Test
    void saveRejectsDeeplyNestedSymmetricExtractor() {
        FeatureExtractor nestedTwice = SymmetricExtractor.of(JoinedExtractor.of(SymmetricExtractor.of(Pixels.raw())));

        assertThat(DeclaredCodecs.codecs().fingerprint(nestedTwice)).hasSize(32);
        assertThatThrownBy(() -> ModelFile.save(
                        SymmetricExtractor.of(nestedTwice), DeclaredCodecs.codecs(), OutputStream.nullOutputStream()))
                .hasMessageContaining("symmetric-extractor");
    }

    private static Arguments createCase(
            String fixture, String codecId, String fieldName, Object value, String expectedMessage) {
        return Arguments.of(ModelFixtures.getByName(fixture), codecId, fieldName, value, expectedMessage);
    }

    /** A dense matrix with the width of the first row would be over 100 times the file size. */
    private static List<float[]> createRaggedRows(int rowCount) {
        return IntStream.range(0, rowCount)
                .mapToObj(row -> new float[row == 0 ? 100_000 : 0])
                .toList();
    }

    /** Each nesting level doubles the extraction cost. */
    private static StoredNode createDeeplyNestedExtractor() {
        StoredNode node = StoredNode.of("pixels", Map.of("scaling", "RAW"));
        for (int level = 0; level < 18; level++) {
            node = StoredNode.of(
                    "symmetric-extractor",
                    Map.of("part", StoredNode.of("joined-extractor", Map.of("parts", List.of(node)))));
        }
        return node;
    }
}
