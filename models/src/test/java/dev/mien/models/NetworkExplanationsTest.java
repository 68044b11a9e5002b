package dev.mien.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.explain.Explainer;
import dev.mien.applications.explain.HeatMap;
import dev.mien.core.image.Point;
import dev.mien.features.photo.Photo;
import dev.mien.testing.Portrait;
import java.io.IOException;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NetworkExplanationsTest {
    /** The midpoint of the mouth corners in the ArcFace template of 112x112 pixels. */
    private static final Point MOUTH = new Point(56, 92);

    @Test
    void smilingAttributionPeaksNearMouth() throws IOException {
        FaceClassifier smiling = Pretrained.attribute("smiling");
        Photo photo = Photo.read(Portrait.readJpeg(), "portrait");

        HeatMap map = Explainer.of(smiling)
                .explain(photo, smiling.pipeline().detect(photo).get(0), "yes");

        double[] attributions = map.toArray();
        int peakIndex = IntStream.range(0, attributions.length)
                .boxed()
                .max(Comparator.comparingDouble(i -> attributions[i]))
                .orElseThrow();
        int peakRow = peakIndex / map.face().width();
        assertThat(new Point(peakIndex % map.face().width(), peakRow).distanceTo(MOUTH))
                .isLessThan(25);
    }
}
