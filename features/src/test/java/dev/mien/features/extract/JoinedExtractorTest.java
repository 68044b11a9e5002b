package dev.mien.features.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.mien.core.image.Image;
import dev.mien.core.store.Codecs;
import dev.mien.features.TestImages;
import dev.mien.features.texture.Pixels;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JoinedExtractorTest {
    private static final JoinedExtractor JOINED = JoinedExtractor.of(Pixels.raw(), Pixels.raw());
    private static final Image IMAGE = TestImages.createNoise(2, 1, 0);

    @Test
    void weightsMultiplyFeaturesAndSurviveSaving() throws IOException {
        float[] raw = Pixels.raw().extract(IMAGE).toArray();
        JoinedExtractor weighted = JOINED.withWeights(3, 0.5);

        assertThat(weighted.extract(IMAGE).toArray()).containsExactly(3 * raw[0], 3 * raw[1], raw[0] / 2, raw[1] / 2);
        assertThat(TestImages.saveAndLoad(weighted, JoinedExtractor.class, Codecs.installed())
                        .extract(IMAGE))
                .isEqualTo(weighted.extract(IMAGE));
    }

    @Test
    void onlyUnitWeightsKeepFeatureSpace() {
        assertThat(Stream.of(JOINED, JOINED.withWeights(3, 1), JOINED.withWeights(1, 3))
                        .map(joined -> joined.space(2, 1)))
                .doesNotHaveDuplicates()
                .startsWith(JOINED.withWeights(1, 1).space(2, 1));
    }

    @Test
    void rejectsInvalidWeights() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JOINED.withWeights(1))
                .withMessageContaining("each of 2 extractors");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JOINED.withWeights(1, 0))
                .withMessageContaining("weight");
    }
}
