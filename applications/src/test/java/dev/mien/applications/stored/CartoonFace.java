package dev.mien.applications.stored;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.core.image.Box;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A synthetic face: an ellipse with eyes, a nose and a mouth. The golden outputs of the fixtures depend on
 * these pixels, so the rendering must not change.
 *
 * @param person determines the head width, mouth shape, glasses and skin intensity
 * @param variant seeds the pixel noise
 */
record CartoonFace(int person, int variant) {
    static final int IMAGE_SIZE = 64;
    static final Landmarks LANDMARKS = Landmarks.of(Point.listOf(24, 26, 40, 26, 32, 35, 25, 43, 39, 43));
    static final Face FACE = Face.of(new Box(12, 12, 40, 40), LANDMARKS, 1);

    /** Creates two variants of each of 60 people. */
    static List<CartoonFace> createTrainingFaces() {
        return IntStream.range(0, 120)
                .mapToObj(i -> new CartoonFace(i / 2, i % 2))
                .toList();
    }

    static LabelledFeatures extractLabeledFeatures(FacePipeline pipeline, Function<CartoonFace, Object> label) {
        return LabelledFeatures.of(createTrainingFaces().stream()
                .map(face -> new Sample(
                        pipeline.features(face.photo(), FACE),
                        label.apply(face).toString(),
                        "person " + face.person,
                        Map.of("mouth", face.mouth(), "glasses", face.glasses())))
                .toList());
    }

    String mouth() {
        return List.of("frown", "level", "smile").get(person % 3);
    }

    String glasses() {
        return person % 2 == 0 ? "no" : "yes";
    }

    int skinIntensity() {
        return 150 + person * 37 % 80;
    }

    Photo photo() {
        return Photo.of(image());
    }

    Image image() {
        Random noise = new Random(1000L * person + variant);
        byte[] pixels = new byte[IMAGE_SIZE * IMAGE_SIZE];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) Math.min(255, computeIntensity(i % IMAGE_SIZE, i / IMAGE_SIZE) + noise.nextInt(40));
        }
        return Image.gray(IMAGE_SIZE, IMAGE_SIZE, pixels);
    }

    private int computeIntensity(int x, int y) {
        int dx = Math.abs(x - 32);
        int squaredEyeDistance = (dx - 8) * (dx - 8) + 2 * (y - 26) * (y - 26);
        int mouthY = 43 + (1 - person % 3) * dx * dx / 16;
        if (squaredEyeDistance < 18 || (dx < 8 && Math.abs(y - mouthY) < 2)) {
            return 50;
        }
        if ((person % 2 == 1 && squaredEyeDistance > 40 && squaredEyeDistance < 60)
                || (dx < 3 && Math.abs(y - 36) < 2)) {
            return 110;
        }
        int halfWidth = 16 + person % 5;
        return 576 * dx * dx + halfWidth * halfWidth * ((y - 31) * (y - 31) - 576) < 0 ? skinIntensity() : 60;
    }
}
