package dev.mien.applications.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QualityCalibrationTest {
    private static final FeatureSpace SPACE = new FeatureSpace("network", List.of(2, 1));

    @Test
    void fifthPercentileAndMedianMapToTheDocumentedValues() {
        QualityCalibration calibration = QualityCalibration.fit(IntStream.range(0, 100)
                .mapToObj(i -> createFeatures((37 * i % 100) / 100f))
                .toList());
        assertThat(calibration.computeRecognizability(createFeatures(0.05f))).isCloseTo(0.5, within(1e-6));
        assertThat(calibration.computeRecognizability(createFeatures(0.5f))).isCloseTo(0.9, within(1e-6));
        // Twice the logit of 0.9 gives the odds 81 to 1.
        assertThat(calibration.computeRecognizability(createFeatures(0.95f))).isCloseTo(81.0 / 82, within(1e-6));
    }

    @Test
    void fitRejectsTooFewFacesAndEqualNorms() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QualityCalibration.fit(Collections.nCopies(19, createFeatures(1))))
                .withMessageContainingAll("19", "20");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QualityCalibration.fit(Collections.nCopies(20, createFeatures(1))))
                .withMessageContaining("thresholdNorm < medianNorm");
    }

    @Test
    void rejectsFeaturesOfAnotherNetwork() {
        QualityCalibration calibration = new QualityCalibration(new FeatureSpace("other", List.of(2, 1)), 0.4, 0.6);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> calibration.computeRecognizability(createFeatures(1)))
                .withMessageContaining("another pipeline");
    }

    /** The second channel is large, and must be ignored. */
    private static FeatureVector createFeatures(float identityNorm) {
        return FeatureVector.of(SPACE, 0.6f * identityNorm, -0.8f * identityNorm, 9);
    }
}
