package dev.mien.applications.geo.regions;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.mien.applications.dataset.DatasetException;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.applications.internal.dataset.NumberParser;
import dev.mien.core.internal.Preconditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/**
 * Parses the polygon features of GeoJSON (RFC 7946). Rings may be unclosed, have either winding order, and extend
 * beyond longitude 180. As section 3.1.1 specifies, an edge is a straight line in longitude and latitude, whatever its
 * length.
 */
final class GeoJsonParser {
    private static final GeometryFactory GEOMETRY_FACTORY = new GeometryFactory();
    private static final Pattern ERROR_POSITION = Pattern.compile("line \\d+ column \\d+");

    private GeoJsonParser() {}

    /** Returns at least one feature. {@code sourceName} identifies {@code text} in error messages. */
    static List<PolygonFeature> parse(String text, String sourceName) throws DatasetException {
        List<PolygonFeature> outlines = new ArrayList<>();
        String location = sourceName;
        try {
            JsonElement root = JsonParser.parseString(text);
            Preconditions.checkArgument(
                    !getType(root).equals("Topology"), "the format is TopoJSON. Convert it to GeoJSON");
            List<JsonElement> features =
                    getType(root).equals("Feature") ? List.of(root) : getArrayMember(root, "features");
            for (int i = 0; i < features.size(); i++) {
                location = sourceName + ", feature " + (i + 1);
                JsonElement feature = features.get(i);
                Preconditions.checkArgument(
                        getType(feature).equals("Feature"), "type is \"%s\"; expected \"Feature\"", getType(feature));
                List<Polygon> polygons =
                        parseGeometry(feature.getAsJsonObject().get("geometry")).toList();
                if (!polygons.isEmpty()) {
                    outlines.add(new PolygonFeature(i + 1, parseProperties(feature.getAsJsonObject()), polygons));
                }
            }
        } catch (JsonParseException e) {
            Matcher position = ERROR_POSITION.matcher(String.valueOf(e.getMessage()));
            throw new DatasetException(
                    sourceName + " is not valid JSON" + (position.find() ? ", at " + position.group() : ""), e);
        } catch (IllegalArgumentException e) {
            throw new DatasetException(location + ": " + e.getMessage(), e);
        }
        if (outlines.isEmpty()) {
            throw new DatasetException(sourceName + " has no feature that is a Polygon or a MultiPolygon");
        }
        return outlines;
    }

    private static Map<String, String> parseProperties(JsonObject feature) {
        Map<String, String> properties = new TreeMap<>();
        BiConsumer<String, JsonElement> addProperty = (key, value) -> {
            if (value.isJsonPrimitive()) {
                properties.put(LabelNormalizer.toColumnName(key), LabelNormalizer.normalizeText(value.getAsString()));
            }
        };
        if (feature.has("id")) {
            addProperty.accept("id", feature.get("id"));
        }
        if (feature.get("properties") instanceof JsonObject declared) {
            declared.asMap().forEach(addProperty);
        }
        return properties;
    }

    private static Stream<Polygon> parseGeometry(@Nullable JsonElement geometry) {
        if (geometry == null || geometry.isJsonNull()) {
            return Stream.empty();
        }
        return switch (getType(geometry)) {
            case "Polygon" -> parsePolygon(getArrayMember(geometry, "coordinates"));
            case "MultiPolygon" ->
                getArrayMember(geometry, "coordinates").stream()
                        .map(GeoJsonParser::asArray)
                        .flatMap(GeoJsonParser::parsePolygon);
            case "GeometryCollection" ->
                getArrayMember(geometry, "geometries").stream().flatMap(GeoJsonParser::parseGeometry);
            case "Point", "MultiPoint", "LineString", "MultiLineString" -> Stream.empty();
            default ->
                throw new IllegalArgumentException("\"" + getType(geometry) + "\" is not a GeoJSON geometry type");
        };
    }

    private static Stream<Polygon> parsePolygon(List<JsonElement> rings) {
        return rings.stream()
                .limit(1)
                .map(shell -> GEOMETRY_FACTORY.createPolygon(
                        parseRing(shell),
                        rings.stream().skip(1).map(GeoJsonParser::parseRing).toArray(LinearRing[]::new)));
    }

    private static LinearRing parseRing(JsonElement positions) {
        List<Coordinate> ring = asArray(positions).stream()
                .map(GeoJsonParser::parsePosition)
                .collect(Collectors.toCollection(ArrayList::new));
        Preconditions.checkArgument(ring.size() >= 3, "a ring has %d positions; expected at least 3", ring.size());
        if (!ring.get(0).equals2D(ring.get(ring.size() - 1))) {
            ring.add(ring.get(0));
        }
        return GEOMETRY_FACTORY.createLinearRing(ring.toArray(Coordinate[]::new));
    }

    private static Coordinate parsePosition(JsonElement position) {
        double[] numbers = asArray(position).stream()
                .limit(2)
                .filter(JsonElement::isJsonPrimitive)
                .flatMapToDouble(number -> NumberParser.parse(number.getAsString()).stream())
                .toArray();
        Preconditions.checkArgument(numbers.length == 2, "position is %.60s; expected [longitude, latitude]", position);
        Preconditions.checkArgument(
                Math.abs(numbers[0]) <= 360 && Math.abs(numbers[1]) <= 90 + 1e-6,
                "position %.60s is out of range; expected [longitude, latitude] in WGS 84 degrees",
                position);
        return new Coordinate(numbers[0], numbers[1]);
    }

    private static String getType(JsonElement element) {
        return element instanceof JsonObject object
                        && object.has("type")
                        && object.get("type").isJsonPrimitive()
                ? object.get("type").getAsString()
                : "";
    }

    private static List<JsonElement> getArrayMember(JsonElement parent, String member) {
        if (parent instanceof JsonObject object && object.get(member) instanceof JsonArray array) {
            return array.asList();
        }
        throw new IllegalArgumentException("the GeoJSON member \"" + member + "\" is missing or is not an array");
    }

    private static List<JsonElement> asArray(JsonElement element) {
        Preconditions.checkArgument(element.isJsonArray(), "coordinates contains %.60s; expected an array", element);
        return element.getAsJsonArray().asList();
    }
}
