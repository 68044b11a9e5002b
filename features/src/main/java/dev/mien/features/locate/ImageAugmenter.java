package dev.mien.features.locate;

import dev.mien.core.image.Image;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Random data augmentation of a training face: horizontal flip, stretch, a Gaussian displacement of the center that
 * simulates head rotation, photometric jitter and noise, and occasionally occlusion, truncation or strong downscaling.
 */
final class ImageAugmenter {
    /** The side of the augmented image in frame units, and its maximum resolution in pixels per frame unit. */
    private static final double SPAN = 3.8;

    private static final double MAX_PIXELS_PER_UNIT = 48;

    private final Random random;
    private final int side;
    private final double pixelsPerUnit;
    private final Warp horizontalWarp;
    private final Warp verticalWarp;

    private ImageAugmenter(double pixelsPerUnit, Random random) {
        this.random = random;
        this.pixelsPerUnit = pixelsPerUnit;
        this.side = (int) Math.ceil(SPAN * pixelsPerUnit);
        double yawShift = random.nextGaussian() * 0.2;
        double flip = random.nextBoolean() ? 1 : -1;
        this.horizontalWarp =
                new Warp(flip * Math.exp(0.07 * random.nextGaussian() + 0.4 * Math.abs(yawShift)), yawShift);
        this.verticalWarp = new Warp(1, random.nextGaussian() * 0.1);
    }

    /**
     * The mapping from output to source coordinates along one axis.
     *
     * @param stretch the scale factor; negative for a flip
     * @param displacement the shift of the face's center, in frame units
     */
    private record Warp(double stretch, double displacement) {}

    static LandmarkedPhoto augment(LandmarkedPhoto original, Random random) {
        LandmarkShape shape = LandmarkShape.of(original.landmarks().points());
        double scale = Math.max(1, shape.frame().scale() / MAX_PIXELS_PER_UNIT);
        ImageAugmenter augmenter = new ImageAugmenter(shape.frame().scale() / scale, random);
        int side = augmenter.side;
        Point corner = new Point(
                Math.rint(shape.center().x() - scale * side / 2),
                Math.rint(shape.center().y() - scale * side / 2));
        Similarity toPhoto = Similarity.around(LandmarkShape.ORIGIN, corner, scale, 0);
        Image crop = original.photo().render(toPhoto, side, side, Rendering.GREY);
        return augmenter.apply(crop.luminance(), toPhoto.inverse().apply(shape.points()));
    }

    private LandmarkedPhoto apply(float[] intensities, List<Point> points) {
        float[] warped = warpImage(intensities);
        if (random.nextDouble() < 0.3) {
            addOcclusion(warped);
        }
        if (random.nextDouble() < 0.25) {
            truncateBorders(warped);
        }
        Photo photo = Photo.of(Image.gray(side, side, applyPhotometricJitter(warped)));
        List<Point> transformed =
                new ArrayList<>(points.stream().map(this::transformPoint).toList());
        if (horizontalWarp.stretch() < 0) {
            Collections.swap(transformed, 0, 1);
            Collections.swap(transformed, 3, 4);
        }
        double downscale = random.nextDouble() < 0.3 ? Math.max(1, pixelsPerUnit / (7 + 20 * random.nextDouble())) : 1;
        if (downscale > 1) {
            Similarity toFullSize = new Similarity(downscale, 0, 0, 0);
            int reducedSide = (int) Math.ceil(side / downscale);
            return new LandmarkedPhoto(
                    Photo.of(photo.render(toFullSize, reducedSide, reducedSide, Rendering.GREY)),
                    Landmarks.of(toFullSize.inverse().apply(transformed)));
        }
        return new LandmarkedPhoto(photo, Landmarks.of(transformed));
    }

    private float[] warpImage(float[] intensities) {
        double[] gaussians =
                IntStream.range(0, side).mapToDouble(this::evaluateGaussian).toArray();
        float[] warped = new float[intensities.length];
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                double gaussian = gaussians[x] * gaussians[y];
                warped[y * side + x] = interpolate(
                        intensities,
                        computeSourceCoordinate(horizontalWarp, x, gaussian),
                        computeSourceCoordinate(verticalWarp, y, gaussian));
            }
        }
        return warped;
    }

    private double evaluateGaussian(double position) {
        double distance = (position - side / 2.0) / (0.8 * pixelsPerUnit);
        return Math.exp(-distance * distance / 2);
    }

    private double computeSourceCoordinate(Warp warp, double position, double gaussian) {
        return side / 2.0 + warp.stretch() * (position - side / 2.0) + warp.displacement() * pixelsPerUnit * gaussian;
    }

    /** Maps a source point to the output image, by inverting the warp with fixed-point iteration. */
    private Point transformPoint(Point sourcePoint) {
        double x = side / 2.0;
        double y = side / 2.0;
        for (int iteration = 0; iteration < 12; iteration++) {
            double gaussian = evaluateGaussian(x) * evaluateGaussian(y);
            x += (sourcePoint.x() - computeSourceCoordinate(horizontalWarp, x, gaussian)) / horizontalWarp.stretch();
            y += (sourcePoint.y() - computeSourceCoordinate(verticalWarp, y, gaussian)) / verticalWarp.stretch();
        }
        return new Point(x, y);
    }

    private float interpolate(float[] intensities, double x, double y) {
        float u = (float) (x < 0 ? 0 : x > side - 1.001 ? side - 1.001 : x);
        float v = (float) (y < 0 ? 0 : y > side - 1.001 ? side - 1.001 : y);
        int index = ((int) v) * side + (int) u;
        float fractionX = u - (int) u;
        float upper = intensities[index] + fractionX * (intensities[index + 1] - intensities[index]);
        float lower =
                intensities[index + side] + fractionX * (intensities[index + side + 1] - intensities[index + side]);
        return upper + (v - (int) v) * (lower - upper);
    }

    /** Occludes a random ellipse with a transposed and shifted copy of the image. */
    private void addOcclusion(float[] intensities) {
        float[] occluder = intensities.clone();
        double centerX = side / 2.0 + pixelsPerUnit * 0.8 * random.nextGaussian();
        double centerY = side / 2.0 + pixelsPerUnit * 0.8 * random.nextGaussian();
        double width = pixelsPerUnit * (0.2 + 0.5 * random.nextDouble());
        double height = pixelsPerUnit * (0.2 + 0.5 * random.nextDouble());
        int shift = random.nextInt(occluder.length);
        for (int y = (int) Math.max(0, centerY - height); y < Math.min(side, centerY + height); y++) {
            double halfWidth = width * Math.sqrt(Math.max(0, 1 - Math.pow((y - centerY) / height, 2)));
            for (int x = (int) Math.max(0, centerX - halfWidth); x < Math.min(side, centerX + halfWidth); x++) {
                intensities[y * side + x] = occluder[(x * side + y + shift) % occluder.length];
            }
        }
    }

    /** Simulates a face at the photo's border by replicating the edges of a random inner rectangle. */
    private void truncateBorders(float[] intensities) {
        int[] margins = IntStream.range(0, 4)
                .map(edge -> random.nextBoolean()
                        ? 0
                        : (int) (side / 2.0 - pixelsPerUnit * (0.8 + 0.6 * random.nextDouble())))
                .toArray();
        for (int y = 0; y < side; y++) {
            int row = Math.max(margins[0], Math.min(side - 1 - margins[1], y));
            for (int x = 0; x < side; x++) {
                intensities[y * side + x] =
                        intensities[row * side + Math.max(margins[2], Math.min(side - 1 - margins[3], x))];
            }
        }
    }

    private byte[] applyPhotometricJitter(float[] intensities) {
        double gamma = Math.exp(0.35 * random.nextGaussian());
        double whiteLevel = 255 * Math.min(1.1, 0.35 + random.nextDouble());
        double[] toneCurve = IntStream.range(0, 256)
                .mapToDouble(intensity -> whiteLevel * Math.pow(intensity / 255.0, gamma))
                .toArray();
        double shadingSlope = 1.4 * (random.nextDouble() - 0.5) / side;
        double noiseAmplitude = Math.max(0, 16 * random.nextDouble() - 8);
        SplittableRandom noiseRandom = new SplittableRandom(random.nextLong());
        byte[] pixels = new byte[intensities.length];
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                double intensity =
                        toneCurve[(int) (intensities[y * side + x] + 0.5f)] * (1 + shadingSlope * (x - side / 2.0));
                intensity += noiseAmplitude > 0 ? noiseAmplitude * (noiseRandom.nextDouble() - 0.5) : 0;
                pixels[y * side + x] = (byte) Math.max(0, Math.min(255, (int) (intensity + 0.5)));
            }
        }
        return pixels;
    }
}
