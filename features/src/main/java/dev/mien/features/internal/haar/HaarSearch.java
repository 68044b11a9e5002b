package dev.mien.features.internal.haar;

import dev.mien.core.image.Box;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.internal.ObjectPool;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Rendering;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A multi-scale Haar cascade search at three roll angles. A coarse pass with the first stages of the cascade finds
 * candidates, and the full cascade then scans each candidate's neighborhood with a stride of 1. It is thread-safe.
 */
public final class HaarSearch {
    /** The coarse pass: the ratio between window sizes, the stride in cascade pixels, and the number of stages. */
    private static final double SCALE_FACTOR = 1.25;

    private static final int COARSE_STRIDE = 2;
    private static final int COARSE_STAGE_COUNT = 14;

    /** The refinement pass: the window sizes relative to the candidate, and the search radius in cascade pixels. */
    private static final List<Double> REFINEMENT_SCALES = List.of(1 / 1.21, 1 / 1.1, 1.0, 1.1, 1.21);

    private static final int REFINEMENT_RADIUS = 2;

    /** The maximum number of candidates to refine, which bounds the running time on any input. */
    private static final int MAX_CANDIDATES = 2000;

    /** How far a window may extend beyond the photo's border, as a fraction of its side. */
    private static final double PADDING_FRACTION = 0.3;

    /** The cascade tolerates about 15 degrees of roll, so three passes cover 45 degrees in each direction. */
    private static final double ROLL_ANGLE = Math.toRadians(30);

    /** The rotated passes start at this multiple of the minimum window size, since the smallest sizes cost most. */
    private static final double MIN_ROTATED_SCALE = 2;

    private static final HaarCascade CASCADE = HaarCascade.load("haarcascade_frontalface_alt2.xml");
    private static final HaarCascade COARSE_CASCADE =
            new HaarCascade(CASCADE.side(), CASCADE.stages().subList(0, COARSE_STAGE_COUNT));
    private static final ObjectPool<CascadeScanner> SCANNERS = new ObjectPool<>(CascadeScanner::new);

    private HaarSearch() {}

    /**
     * Returns the mean of the accepted windows around each candidate. The result may contain a face more than once.
     *
     * @param minSide the minimum window side, in pixels
     */
    public static List<DetectionWindow> findWindows(Photo photo, double minSide) {
        List<DetectionWindow> candidates = new ArrayList<>();
        double maxSide = Math.min(photo.width(), photo.height()) / (1 - PADDING_FRACTION);
        for (double side = minSide; side <= maxSide; side *= SCALE_FACTOR) {
            candidates.addAll(findCandidates(photo, side, 0));
            if (side >= MIN_ROTATED_SCALE * minSide) {
                candidates.addAll(findCandidates(photo, side, -ROLL_ANGLE));
                candidates.addAll(findCandidates(photo, side, ROLL_ANGLE));
            }
        }
        Collections.reverse(candidates);
        return candidates.stream()
                .limit(MAX_CANDIDATES)
                .flatMap(candidate -> refineCandidate(photo, candidate).stream())
                .toList();
    }

    private static List<DetectionWindow> findCandidates(Photo photo, double side, double roll) {
        double scale = side / CASCADE.side();
        double cos = Math.cos(roll);
        double sin = Math.abs(Math.sin(roll));
        int width = (int) Math.ceil((cos * photo.width() + sin * photo.height() + 2 * PADDING_FRACTION * side) / scale);
        int height =
                (int) Math.ceil((sin * photo.width() + cos * photo.height() + 2 * PADDING_FRACTION * side) / scale);
        DetectionWindow centralWindow =
                new DetectionWindow(Point.centerOf(photo.width(), photo.height()), side, roll, 1);
        return scanRegion(photo, centralWindow, width, height, COARSE_CASCADE, COARSE_STRIDE);
    }

    private static Optional<DetectionWindow> refineCandidate(Photo photo, DetectionWindow candidate) {
        int side = CASCADE.side() + 2 * REFINEMENT_RADIUS;
        return REFINEMENT_SCALES.stream()
                .map(relativeScale ->
                        new DetectionWindow(candidate.center(), relativeScale * candidate.side(), candidate.roll(), 1))
                .flatMap(centralWindow -> scanRegion(photo, centralWindow, side, side, CASCADE, 1).stream())
                .reduce(DetectionWindow::mergedWith);
    }

    /**
     * Scans a region of {@code width} by {@code height} cascade pixels around {@code centralWindow}, at its scale and
     * roll, and returns the accepted windows whose centers are inside the photo.
     */
    private static List<DetectionWindow> scanRegion(
            Photo photo, DetectionWindow centralWindow, int width, int height, HaarCascade cascade, int stride) {
        Similarity toPhoto = Similarity.around(
                Point.centerOf(width, height),
                centralWindow.center(),
                centralWindow.side() / cascade.side(),
                centralWindow.roll());
        Image image = photo.render(toPhoto, width, height, Rendering.DRAFT);
        Box bounds = new Box(0, 0, photo.width(), photo.height());
        return SCANNERS.applyWithInstance(scanner -> scanner.scan(image, cascade, stride)).stream()
                .map(toPhoto::apply)
                .filter(bounds::contains)
                .map(center -> new DetectionWindow(center, centralWindow.side(), centralWindow.roll(), 1))
                .toList();
    }
}
