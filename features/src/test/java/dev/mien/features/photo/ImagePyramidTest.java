package dev.mien.features.photo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.image.Image;
import dev.mien.features.TestImages;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ImagePyramidTest {
    private static final int SIDE = 4200;

    private final List<Integer> decodedLevels = new ArrayList<>();
    private final List<MonitorInfo> monitors = new ArrayList<>();
    private final ImagePyramid pyramid = new ImagePyramid(new RecordingSource(), SIDE, SIDE, 1);

    private static int computeIntensity(int x, int y) {
        return (3 * x + 7 * y) % 251;
    }

    private static List<MonitorInfo> getHeldMonitors() {
        long[] threadIds = {Thread.currentThread().getId()};
        return List.of(ManagementFactory.getThreadMXBean()
                .getThreadInfo(threadIds, true, false)[0]
                .getLockedMonitors());
    }

    @Test
    void largeLevelIsDecodedOnceForAllRegions() throws PhotoException {
        for (int corner : new int[] {0, 1234, SIDE - 40}) {
            Image face = pyramid.render(AffineTransform.getTranslateInstance(corner, corner / 2), 40, 30, false);

            assertThat(face)
                    .isEqualTo(TestImages.createGray(40, 30, (x, y) -> computeIntensity(corner + x, corner / 2 + y)));
        }
        assertThat(decodedLevels).containsExactly(0);
    }

    @Test
    void noMonitorIsHeldDuringDecoding() throws PhotoException {
        pyramid.render(AffineTransform.getScaleInstance(8, 8), 40, 30, false);
        pyramid.render(new AffineTransform(), 40, 30, false);

        assertThat(decodedLevels).containsExactly(2, 0);
        assertThat(monitors)
                .noneMatch(held -> held.getLockedStackFrame().getClassName().startsWith("dev.mien."));
    }

    private final class RecordingSource implements PixelSource {
        @Override
        public int baseLevel() {
            return 2;
        }

        @Override
        public PixelBuffer read(int level, int channels, Rectangle region) {
            decodedLevels.add(level);
            monitors.addAll(getHeldMonitors());
            Rectangle clipped = region.intersection(new Rectangle(SIDE >> level, SIDE >> level));
            Image pixels = TestImages.createGray(
                    clipped.width, clipped.height, (x, y) -> computeIntensity(clipped.x + x, clipped.y + y));
            return new PixelBuffer(clipped.width, clipped.height, 1, pixels.pixels());
        }
    }
}
