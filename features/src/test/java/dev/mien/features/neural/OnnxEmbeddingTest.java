package dev.mien.features.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.FeatureVector;
import dev.mien.core.store.Codecs;
import dev.mien.features.TestImages;
import dev.mien.testing.SyntheticOnnxNetwork;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnnxEmbeddingTest {
    private static final OnnxNetwork NETWORK =
            OnnxNetwork.of("toy.onnx", SyntheticOnnxNetwork.createQuadrantNetwork(Map.of("first", 12, "last", 5)));
    private static final double[] MEANS = {120, 110, 100};
    private static final double[] DEVIATIONS = {50, 60, 70};

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void namedOutputWithPerChannelNormalizationMatchesHandComputedValues(boolean bgr) throws IOException {
        double[] expected = new double[12];
        Arrays.setAll(expected, i -> {
            int channel = bgr ? 2 - i / 4 : i / 4;
            return (QuadrantImage.getIntensity(channel, i % 4) - MEANS[channel]) / DEVIATIONS[channel] + i / 100.0;
        });
        double norm =
                Math.sqrt(Arrays.stream(expected).map(value -> value * value).sum());
        OnnxEmbedding extractor = OnnxEmbedding.builder(NETWORK)
                .normalization(MEANS, DEVIATIONS)
                .bgr(bgr)
                .output("first")
                .build();

        FeatureVector features = extractor.extract(QuadrantImage.IMAGE);

        float[] values = features.toArray();
        assertThat(IntStream.range(0, values.length)
                        .mapToDouble(i -> norm * values[i])
                        .toArray())
                .containsExactly(expected, within(1e-3));
        assertThat(TestImages.saveAndLoad(extractor, OnnxEmbedding.class, Codecs.installed())
                        .extract(QuadrantImage.IMAGE))
                .isEqualTo(features);
    }

    @Test
    void extractorsOfOneNetworkKeepTheirOwnOutputs() {
        OnnxEmbedding first = OnnxEmbedding.builder(NETWORK).output("first").build();
        FeatureVector expected = first.extract(QuadrantImage.IMAGE);

        assertThat(OnnxEmbedding.sface(NETWORK).extract(QuadrantImage.IMAGE).toArray())
                .hasSize(5);
        assertThat(first.extract(QuadrantImage.IMAGE)).isEqualTo(expected);
    }

    @Test
    void featureSpaceIdDependsOnEveryChannelAndOnOutput() {
        assertThat(List.of(
                        computeId(new double[] {9, 9, 9}, new double[] {2, 2, 2}),
                        computeId(new double[] {9, 9, 8}, new double[] {2, 2, 2}),
                        computeId(new double[] {9, 8, 9}, new double[] {2, 2, 2}),
                        computeId(new double[] {9, 9, 9}, new double[] {2, 2, 4}),
                        getId(OnnxEmbedding.builder(NETWORK)
                                .normalization(9, 0.5)
                                .output("first"))))
                .doesNotHaveDuplicates()
                .startsWith(getId(OnnxEmbedding.builder(NETWORK).normalization(9, 0.5)));
    }

    private static String computeId(double[] means, double[] deviations) {
        return getId(OnnxEmbedding.builder(NETWORK).normalization(means, deviations));
    }

    private static String getId(OnnxEmbedding.Builder builder) {
        return builder.build().space(112, 112).id();
    }

    @Test
    void rejectsInvalidNormalizationAndUnknownOutput() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> computeId(new double[] {1, 2}, DEVIATIONS))
                .withMessageContaining("2 means");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> computeId(MEANS, new double[] {1, 0, 1}))
                .withMessageContaining("deviation");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> OnnxEmbedding.builder(NETWORK).output("absent").build())
                .withMessageContainingAll("toy.onnx", "[absent]");
    }
}
