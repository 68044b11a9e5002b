package dev.mien.benchmarks.faces;

import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Photos without faces that are disjoint from the locator's training data: torsos, still-life crops and noise. */
final class NegativePhotos {
    private static final int COUNT_PER_CATEGORY = 400;
    private static final int IMAGE_SIZE = 256;

    private NegativePhotos() {}

    static List<Photo> generate(DetectionDatasets data) throws IOException {
        Random random = new Random(1);
        Photo stillLife = Photo.read(data.inputs().resolveData("photos/no-face.jpg"));
        List<Photo> photos = new ArrayList<>(data.cropTorsos(true, COUNT_PER_CATEGORY));
        for (int i = 0; i < COUNT_PER_CATEGORY; i++) {
            photos.add(cropRandomly(stillLife, random));
            photos.add(generateMultiscaleNoise(random));
        }
        return photos;
    }

    private static Photo cropRandomly(Photo photo, Random random) {
        Point center =
                new Point(photo.width() * random.nextDouble(0.2, 0.8), photo.height() * random.nextDouble(0.2, 0.8));
        Similarity toPhoto = Similarity.around(
                Point.centerOf(IMAGE_SIZE, IMAGE_SIZE),
                center,
                random.nextDouble(0.5, 1.5),
                random.nextDouble(2 * Math.PI));
        return Photo.of(photo.render(toPhoto, IMAGE_SIZE, IMAGE_SIZE, Rendering.COLOUR));
    }

    /** Generates multiscale noise, whose blobs resemble eyes more often than white noise does. */
    private static Photo generateMultiscaleNoise(Random random) {
        float[] intensities = new float[IMAGE_SIZE * IMAGE_SIZE];
        Arrays.fill(intensities, 128);
        byte[] noise = new byte[IMAGE_SIZE * IMAGE_SIZE];
        for (double scale = 2; scale <= 32; scale *= 2) {
            random.nextBytes(noise);
            Similarity upscaling = Similarity.around(
                    Point.centerOf(IMAGE_SIZE, IMAGE_SIZE),
                    Point.centerOf(IMAGE_SIZE, IMAGE_SIZE),
                    1 / scale,
                    random.nextDouble());
            float[] octave = Photo.of(Image.gray(IMAGE_SIZE, IMAGE_SIZE, noise))
                    .render(upscaling, IMAGE_SIZE, IMAGE_SIZE, Rendering.GREY)
                    .luminance();
            float amplitude = random.nextFloat(0.7f);
            for (int i = 0; i < intensities.length; i++) {
                intensities[i] += amplitude * (octave[i] - 128);
            }
        }
        return Photo.of(Image.gray(IMAGE_SIZE, IMAGE_SIZE, intensities));
    }
}
