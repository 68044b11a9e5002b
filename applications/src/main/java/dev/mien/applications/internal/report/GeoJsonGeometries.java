package dev.mien.applications.internal.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/** Encodes polygons as GeoJSON geometries. */
public final class GeoJsonGeometries {
    private GeoJsonGeometries() {}

    /** Returns a MultiPolygon with counterclockwise exterior rings, as RFC 7946 requires. */
    public static JsonObject of(List<Polygon> polygons) {
        JsonArray coordinates = new JsonArray();
        for (Polygon polygon : polygons) {
            JsonArray rings = new JsonArray();
            rings.add(encodeRing(polygon.getExteriorRing(), true));
            IntStream.range(0, polygon.getNumInteriorRing())
                    .forEach(hole -> rings.add(encodeRing(polygon.getInteriorRingN(hole), false)));
            coordinates.add(rings);
        }
        JsonObject geometry = new JsonObject();
        geometry.addProperty("type", "MultiPolygon");
        geometry.add("coordinates", coordinates);
        return geometry;
    }

    /** Returns the rectangle of {@code box}, with longitude as x and latitude as y. */
    public static JsonObject of(Envelope box) {
        return of(List.of((Polygon) new GeometryFactory().toGeometry(box)));
    }

    private static JsonArray encodeRing(LinearRing ring, boolean counterclockwise) {
        JsonArray positions = new JsonArray();
        for (Coordinate vertex : (Orientation.isCCWArea(ring.getCoordinates()) == counterclockwise
                        ? ring
                        : ring.reverse())
                .getCoordinates()) {
            JsonArray position = new JsonArray();
            position.add(vertex.x);
            position.add(vertex.y);
            positions.add(position);
        }
        return positions;
    }
}
