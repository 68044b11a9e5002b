package dev.mien.features.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.FeatureVector;
import dev.mien.features.extract.Trace;
import dev.mien.testing.SyntheticOnnxNetwork;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaceNetworkTest {
    private static FaceNetwork createExtractor(byte[] file) {
        return FaceNetwork.of(OnnxNetwork.of("toy.onnx", file));
    }

    private static double computeRawOutput(int index) {
        return (QuadrantImage.getIntensity(index / 4 % 3, index % 4) - 127.5) / 128 + index / 100.0;
    }

    @Test
    void channelsMatchHandComputedValues() {
        double hiddenNorm = Math.sqrt(IntStream.range(0, 256)
                .mapToDouble(i -> Math.pow(computeRawOutput(i), 2))
                .sum());
        double partitionSum = IntStream.range(0, 101)
                .mapToDouble(i -> Math.exp(computeRawOutput(i)))
                .sum();

        FeatureVector features =
                createExtractor(SyntheticOnnxNetwork.createFaceNetwork()).extract(QuadrantImage.IMAGE);

        assertThat(features.space().channelLengths()).containsExactly(128, 256, 101, 8);
        assertChannel(features, FaceNetwork.IDENTITY_CHANNEL, output -> output);
        assertChannel(features, FaceNetwork.HIDDEN_CHANNEL, output -> output / hiddenNorm);
        assertChannel(features, FaceNetwork.AGE_CHANNEL, output -> Math.sqrt(Math.exp(output) / partitionSum));
        assertChannel(features, FaceNetwork.ATTRIBUTE_CHANNEL, output -> output / 16);
    }

    private static void assertChannel(FeatureVector features, int channel, DoubleUnaryOperator fromRawOutput) {
        float[] values = features.channel(channel).toArray();
        for (int i = 0; i < values.length; i++) {
            assertThat((double) values[i])
                    .as("value %d of channel %d", i, channel)
                    .isCloseTo(fromRawOutput.applyAsDouble(computeRawOutput(i)), within(1e-4));
        }
    }

    @Test
    void featureSpaceDependsOnlyOnNetworkContents() {
        byte[] file = SyntheticOnnxNetwork.createFaceNetwork();
        byte[] otherFile = SyntheticOnnxNetwork.createQuadrantNetwork(
                Map.of("identity", 128, "features", 256, "age", 101, "attributes", 8, "unused", 1));

        assertThat(createExtractor(file).space(112, 112))
                .isEqualTo(FaceNetwork.of(OnnxNetwork.of("renamed.onnx", file)).space(112, 112))
                .isNotEqualTo(createExtractor(otherFile).space(112, 112));
    }

    @Test
    void rejectsOtherNetworksAndFaceSizes() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> createExtractor(SyntheticOnnxNetwork.createEmbedding()))
                .withMessageContainingAll("toy.onnx", "[identity, features, age, attributes]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> createExtractor(SyntheticOnnxNetwork.createQuadrantNetwork(
                        Map.of("identity", 64, "features", 256, "age", 101, "attributes", 8))))
                .withMessageContainingAll("toy.onnx is not a face network", "[64, 256, 101, 8]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> createExtractor(SyntheticOnnxNetwork.createFaceNetwork())
                        .space(120, 150))
                .withMessageContaining("112x112, not 120x150");
    }

    @Test
    void tracingRequiresOneWeightPerFeature() {
        FaceNetwork extractor = createExtractor(SyntheticOnnxNetwork.createFaceNetwork());
        float[] attributions = new float[extractor.space(112, 112).length()];

        assertThatThrownBy(() -> Trace.of(extractor, QuadrantImage.IMAGE, attributions))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("requires 493 weights; got 0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Trace.of(extractor, QuadrantImage.IMAGE, attributions, new float[2]))
                .withMessageContaining("weights.length is 2");
    }
}
