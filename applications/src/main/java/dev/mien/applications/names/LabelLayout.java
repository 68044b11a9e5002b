package dev.mien.applications.names;

import dev.mien.core.image.Box;
import dev.mien.core.image.Point;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;

/** Lays out text labels without overlap, each near its target position, on a canvas that contains them all. */
final class LabelLayout {
    static final int FONT_SIZE = 14;

    private static final double LINE_HEIGHT = 1.3 * FONT_SIZE;
    private static final double MARGIN = 20;

    /** The initial canvas area as a multiple of the total label area. */
    private static final double CANVAS_AREA_FACTOR = 4;

    private final Map<String, Box> boxes = new LinkedHashMap<>();

    LabelLayout(Map<String, Point> positions) {
        DoubleSummaryStatistics xs =
                positions.values().stream().mapToDouble(Point::x).summaryStatistics();
        DoubleSummaryStatistics ys =
                positions.values().stream().mapToDouble(Point::y).summaryStatistics();
        double xRange = xs.getMax() - xs.getMin() + 1e-9;
        double area = CANVAS_AREA_FACTOR
                * LINE_HEIGHT
                * positions.keySet().stream()
                        .mapToDouble(LabelLayout::estimateTextWidth)
                        .sum();
        double scale = Math.sqrt(area / xRange / Math.max(xRange / 3, ys.getMax() - ys.getMin()));
        positions.forEach(
                (label, position) -> boxes.put(label, findFreeBox(label, scale * position.x(), scale * position.y())));
        double left = boxes.values().stream().mapToDouble(Box::x).min().orElseThrow() - MARGIN;
        double top = boxes.values().stream().mapToDouble(Box::y).min().orElseThrow() - MARGIN;
        boxes.replaceAll((label, box) -> new Box(box.x() - left, box.y() - top, box.width(), box.height()));
    }

    Map<String, Box> boxes() {
        return boxes;
    }

    double width() {
        return boxes.values().stream()
                        .mapToDouble(box -> box.x() + box.width())
                        .max()
                        .orElseThrow()
                + MARGIN;
    }

    double height() {
        return boxes.values().stream()
                        .mapToDouble(box -> box.y() + box.height())
                        .max()
                        .orElseThrow()
                + MARGIN;
    }

    /** Searches outward from (x, y) along a golden-angle spiral for a box that overlaps no other. */
    private Box findFreeBox(String label, double x, double y) {
        for (int step = 0; ; step++) {
            double radius = 2 * Math.sqrt(step);
            Box box = new Box(
                    x + radius * Math.cos(2.4 * step) - estimateTextWidth(label) / 2,
                    y + radius * Math.sin(2.4 * step),
                    estimateTextWidth(label),
                    LINE_HEIGHT);
            if (boxes.values().stream()
                    .noneMatch(other -> other.intersection(box).isPresent())) {
                return box;
            }
        }
    }

    /** Overestimates the width, because the SVG viewer selects the font. */
    private static double estimateTextWidth(String label) {
        return FONT_SIZE
                * (0.6
                        + label.codePoints()
                                .mapToDouble(codePoint -> codePoint < 0x1100 ? 0.62 : 1)
                                .sum());
    }
}
