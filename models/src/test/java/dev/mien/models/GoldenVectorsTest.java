package dev.mien.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.LlcPyramid;
import dev.mien.features.filter.FaceFilter;
import dev.mien.features.neural.OnnxEmbedding;
import dev.mien.features.neural.OnnxNetwork;
import dev.mien.features.photo.Photo;
import dev.mien.features.texture.Hog;
import dev.mien.features.texture.Lbp;
import dev.mien.features.texture.Pixels;
import dev.mien.testing.Portrait;
import dev.mien.testing.RandomArrays;
import dev.mien.testing.TestData;
import java.io.IOException;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Golden tests of the portrait's features: if features change while their space id does not, stored models silently
 * mispredict. The expected values are recorded, not derived: a vector's L2 norm, and its projections on three seeded
 * Gaussian directions divided by that norm. A perturbation of 1% of the norm changes each projection by about 0.01.
 *
 * <p>After an intentional change, also change the id of that component, so that older models are rejected.
 */
class GoldenVectorsTest {
    /** Tolerance for a different floating-point summation order. */
    private static final double ROUNDING_TOLERANCE = 1e-3;

    /** Tolerance for the few descriptors whose nearest codewords are almost equidistant. */
    private static final double NEAR_TIE_TOLERANCE = 0.02;

    private static float[] extractFeatures(FaceAligner aligner, FeatureExtractor extractor) throws IOException {
        return extractFeatures(
                FacePipeline.builder().aligner(aligner).extractor(extractor).build());
    }

    private static float[] extractFeatures(FacePipeline pipeline) throws IOException {
        try (pipeline) {
            return pipeline.features(Photo.read(Portrait.readJpeg(), "portrait"), Portrait.EYES)
                    .toArray();
        }
    }

    private static void assertMatchesGolden(
            float[] values, double tolerance, double expectedNorm, double... projections) {
        Random random = new Random(1);
        double norm = Math.sqrt(RandomArrays.dot(values, values));
        double[] actual = DoubleStream.generate(
                        () -> RandomArrays.dot(values, RandomArrays.generateGaussian(values.length, random)) / norm)
                .limit(projections.length)
                .toArray();

        assertThat(actual).containsExactly(projections, within(tolerance));
        assertThat(norm).isCloseTo(expectedNorm, within(tolerance * expectedNorm));
    }

    @Test
    void alignedFacesAreUnchanged() throws IOException {
        assertMatchesGolden(
                extractFeatures(FaceAligner.builder().build(), Pixels.raw()),
                ROUNDING_TOLERANCE,
                80.3340,
                0.7873,
                -2.2059,
                1.3475);
        assertMatchesGolden(
                extractFeatures(FaceAligner.arcFace(), Pixels.raw()),
                ROUNDING_TOLERANCE,
                66.6717,
                1.2428,
                -0.0571,
                -1.6087);
    }

    @ParameterizedTest
    @CsvSource({
        "unit pixels, 1.0000, 0.7873, -2.2059, 1.3475",
        "standardised pixels, 1.0000, 0.2967, -1.3812, 1.3746",
        "lbp, 1.7321, -0.0973, 0.4326, -0.7886",
        "hog, 1.0000, 0.5401, 0.7210, -0.6147",
        "equalisation, 77.4421, 0.6746, -2.2453, 1.2097",
        "tan-triggs, 69.8493, 1.2565, -1.7598, 1.4310",
        "ellipse, 82.3717, 0.8704, -1.9640, 1.0923"
    })
    void eachExtractorIsUnchanged(String name, double expectedNorm, double first, double second, double third)
            throws IOException {
        FeatureExtractor extractor = switch (name) {
            case "unit pixels" -> Pixels.unitLength();
            case "standardised pixels" -> Pixels.standardised();
            case "lbp" -> Lbp.standard();
            case "hog" -> Hog.standard();
            case "equalisation" -> FaceFilter.equalisation().before(Pixels.raw());
            case "tan-triggs" -> FaceFilter.tanTriggs().before(Pixels.raw());
            case "ellipse" -> FaceFilter.ellipse().before(Pixels.raw());
            default -> throw new IllegalArgumentException(name);
        };

        assertMatchesGolden(
                extractFeatures(FaceAligner.builder().build(), extractor),
                ROUNDING_TOLERANCE,
                expectedNorm,
                first,
                second,
                third);
    }

    /** The approximate search selects slightly different codewords per kernel, so it is compared to the exact one. */
    @Test
    void bundledPipelineIsUnchanged() throws IOException {
        FacePipeline bundled = Pretrained.pipeline();
        float[] exact = extractFeatures(bundled.aligner(), ((LlcPyramid) bundled.extractor()).exact());

        assertMatchesGolden(exact, NEAR_TIE_TOLERANCE, 4.5826, 0.5487, -0.4245, 1.1638);
        assertThat(RandomArrays.dot(extractFeatures(bundled), exact) / RandomArrays.dot(exact, exact))
                .isCloseTo(1, within(0.005));
    }

    @Test
    void arcFacePresetIsUnchanged() throws IOException {
        OnnxNetwork network = OnnxNetwork.read(TestData.resolveNetwork("mobilefacenet.onnx"));

        assertMatchesGolden(
                extractFeatures(FaceAligner.arcFace(), OnnxEmbedding.arcFace(network)),
                ROUNDING_TOLERANCE,
                1.0000,
                -0.1188,
                -1.2437,
                -0.7380);
    }
}
