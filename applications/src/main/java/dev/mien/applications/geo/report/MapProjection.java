package dev.mien.applications.geo.report;

import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.sphere.Extent;
import dev.mien.applications.internal.report.SvgWriter;
import dev.mien.core.image.Box;
import dev.mien.core.image.Point;
import dev.mien.features.photo.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.overlayng.RingClipper;

/**
 * An equirectangular projection of a viewport, with the standard parallel at its center. Cells project to rectangles.
 */
final class MapProjection {
    static final double WIDTH = 1000;

    private static final double MARGIN_FACTOR = 1.12;
    private static final double MIN_ASPECT_RATIO = 0.42;
    private static final double MAX_ASPECT_RATIO = 0.7;
    private static final double WORLD_VIEW_THRESHOLD_DEGREES = 280;
    private static final double MIN_VERTEX_DISTANCE = 0.8;

    private final Extent viewport;
    private final double scaleX;
    private final double scaleY;

    /** Fits the viewport to {@code cells}, which may span the antimeridian. */
    MapProjection(Collection<Cell> cells) {
        Extent centerExtent = Extent.around(cells.stream().map(Cell::centre).toList());
        double cellSize = cells.iterator().next().degrees();
        double standardParallel = centerExtent.center().latitude();
        double longitudeScale = Math.max(0.3, Math.cos(Math.toRadians(standardParallel)));
        double height = Math.min(180, MARGIN_FACTOR * centerExtent.height() + 2 * cellSize);
        double width = Math.max(
                MARGIN_FACTOR * centerExtent.width() + 2 * cellSize, height / MAX_ASPECT_RATIO / longitudeScale);
        double west = width > WORLD_VIEW_THRESHOLD_DEGREES
                ? -180
                : centerExtent.center().longitude() - width / 2;
        width = width > WORLD_VIEW_THRESHOLD_DEGREES ? 360 : width;
        height = Math.min(180, Math.max(height, MIN_ASPECT_RATIO * width * longitudeScale));
        double south = Math.max(-90, Math.min(90 - height, standardParallel - height / 2));
        this.viewport = new Extent(west, south, west + width, south + height);
        this.scaleX = WIDTH / width;
        this.scaleY = Math.min(scaleX / longitudeScale, MAX_ASPECT_RATIO * WIDTH / height);
    }

    double height() {
        return scaleY * viewport.height();
    }

    Box projectCell(Cell cell) {
        Extent bounds = cell.extent();
        double centerOffset = Extent.wrapLongitude(bounds.center().longitude() - viewport.west() - 180) + 180;
        return new Box(
                scaleX * (centerOffset - bounds.width() / 2),
                scaleY * (viewport.north() - bounds.north()),
                scaleX * bounds.width(),
                scaleY * bounds.height());
    }

    /** Projects an azimuth in degrees to a screen angle, in radians clockwise from up. */
    double projectAzimuth(Place place, double azimuth) {
        double radians = Math.toRadians(azimuth);
        return Math.atan2(
                scaleX * Math.sin(radians), scaleY * Math.cos(radians) * Math.cos(Math.toRadians(place.latitude())));
    }

    /**
     * Returns SVG path data for the polygons, clipped to the viewport and simplified to {@link #MIN_VERTEX_DISTANCE}.
     */
    String toPathData(List<Polygon> polygons) {
        StringBuilder data = new StringBuilder();
        for (int longitudeOffset = -720; longitudeOffset <= 720; longitudeOffset += 360) {
            Envelope visible = new Envelope(
                    viewport.west() + longitudeOffset,
                    viewport.east() + longitudeOffset,
                    viewport.south(),
                    viewport.north());
            visible.expandBy(viewport.width() / 100);
            RingClipper clipper = new RingClipper(visible);
            for (Polygon polygon : polygons) {
                if (visible.intersects(polygon.getEnvelopeInternal())) {
                    for (int ring = -1; ring < polygon.getNumInteriorRing(); ring++) {
                        LinearRing points = ring < 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(ring);
                        data.append(toRingPathData(
                                clipper.clip(points.getCoordinates()), viewport.west() + longitudeOffset));
                    }
                }
            }
        }
        return data.toString();
    }

    private String toRingPathData(Coordinate[] positions, double west) {
        List<Point> vertices = new ArrayList<>();
        for (Coordinate position : positions) {
            Point point = new Point(scaleX * (position.x - west), scaleY * (viewport.north() - position.y));
            if (vertices.isEmpty() || point.distanceTo(vertices.get(vertices.size() - 1)) >= MIN_VERTEX_DISTANCE) {
                vertices.add(point);
            }
        }
        return vertices.size() < 3
                ? ""
                : vertices.stream()
                        .map(point ->
                                SvgWriter.formatCoordinate(point.x()) + " " + SvgWriter.formatCoordinate(point.y()))
                        .collect(Collectors.joining(" ", "M", "Z"));
    }
}
