package dev.mien.applications.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.store.Codecs;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Detects a codec without a provider, and a provider that is missing from {@code META-INF/services}. */
class InstalledCodecsTest {
    /** The codec of feature cache entries, which no model file contains. */
    private static final String FEATURE_CACHE_CODEC_ID = "described-face";

    @Test
    void everyDeclaredCodecIsInstalled() {
        List<String> expectedIds = DeclaredCodecs.codecs().ids().stream()
                .filter(id -> !id.equals(FEATURE_CACHE_CODEC_ID))
                .toList();

        assertThat(Codecs.installed().ids()).containsExactlyInAnyOrderElementsOf(expectedIds);
    }
}
