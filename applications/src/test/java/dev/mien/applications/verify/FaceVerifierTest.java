package dev.mien.applications.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.mien.applications.sparse.AlsrPreset;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.verify.Verifier;
import dev.mien.core.image.Image;
import dev.mien.features.FacePipeline;
import dev.mien.features.detect.FaceDetector;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaceVerifierTest {
    private static final FacePipeline PIPELINE = AlsrPreset.DEFAULT.pipeline(FaceDetector.haar());
    private static final FaceVerifier MODEL = FaceVerifier.of(PIPELINE, trainOnNoise());

    private static Verifier trainOnNoise() {
        return Verifier.trainer()
                .train(LabelledFeatures.of(IntStream.range(0, 40)
                        .mapToObj(i -> {
                            byte[] pixels = new byte[90 * 110];
                            new Random(i).nextBytes(pixels);
                            return new Sample(PIPELINE.features(Image.gray(90, 110, pixels)), "p" + i / 2, "" + i);
                        })
                        .toList()));
    }

    @Test
    void withPipelineRetainsVerifierAndRequiresSameFeatureSpace() {
        FacePipeline compatible = AlsrPreset.LFW143.pipeline(FaceDetector.haar());

        FaceVerifier copy = MODEL.withPipeline(compatible);

        assertThat(copy.pipeline()).isSameAs(compatible);
        assertThat(copy.predictor()).isSameAs(MODEL.verifier());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MODEL.withPipeline(AlsrPreset.OULU.pipeline(FaceDetector.haar())));
    }

    @Test
    void toStringSummarizesVerifier() {
        assertThat(MODEL).hasToString("FaceVerifier[Verifier[falseAcceptRate=0.01, featureCount=9900]]");
    }
}
