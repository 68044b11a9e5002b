package dev.mien.benchmarks.geo;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.mien.applications.internal.report.GeoJsonGeometries;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.AtomicFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.PrecisionModel;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.geom.util.PolygonExtracter;
import org.locationtech.jts.operation.overlayng.OverlayNG;

/**
 * Generates the bundled outlines from three npm packages in the data directory: the Natural Earth countries from
 * {@code world-atlas} 2.0.2, and their names and M49 groups from {@code cldr-core} and {@code cldr-localenames-full}
 * 48.2.0.
 */
public final class CountryOutlineGenerator {
    private static final Path OUTPUT_FILE =
            Path.of("applications/src/main/resources/dev/mien/applications/geo/regions/countries.geojson.gz");
    private static final GeometryFactory GEOMETRY_FACTORY = new GeometryFactory();
    /** For each area without a code in Natural Earth, the code of the territory to which M49 assigns it. */
    private static final Map<String, String> FALLBACK_CODES = Map.of(
            "Somaliland", "SO", "Kosovo", "XK", "N. Cyprus", "CY", "Indian Ocean Ter.", "CX", "Siachen Glacier", "IN");

    private final List<List<Coordinate>> arcs = new ArrayList<>();

    private CountryOutlineGenerator(JsonObject topology) {
        JsonArray scale = topology.getAsJsonObject("transform").getAsJsonArray("scale");
        JsonArray translation = topology.getAsJsonObject("transform").getAsJsonArray("translate");
        for (JsonElement deltas : topology.getAsJsonArray("arcs")) {
            List<Coordinate> arc = new ArrayList<>();
            long x = 0;
            long y = 0;
            for (JsonElement delta : deltas.getAsJsonArray()) {
                x += delta.getAsJsonArray().get(0).getAsLong();
                y += delta.getAsJsonArray().get(1).getAsLong();
                arc.add(new Coordinate(
                        x * scale.get(0).getAsDouble() + translation.get(0).getAsDouble(),
                        y * scale.get(1).getAsDouble() + translation.get(1).getAsDouble()));
            }
            arcs.add(arc);
        }
    }

    /** Writes the resource file. The working directory must be the project root. */
    public static void rebuild(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        Preconditions.checkArgument(
                Files.isDirectory(Path.of("applications/src")),
                "The working directory is %s; expected the project root",
                Path.of("").toAbsolutePath());
        JsonObject topology = readJson(inputs, "world-atlas/countries-50m.json");
        JsonObject names = readJson(
                inputs,
                "cldr-localenames-full/main/en/territories.json",
                "main",
                "en",
                "localeDisplayNames",
                "territories");
        JsonObject groups = readJson(
                inputs, "cldr-core/supplemental/territoryContainment.json", "supplemental", "territoryContainment");
        JsonObject codes = readJson(inputs, "cldr-core/supplemental/codeMappings.json", "supplemental", "codeMappings");
        CountryOutlineGenerator generator = new CountryOutlineGenerator(topology);
        List<String> features = new ArrayList<>();
        for (JsonElement element :
                topology.getAsJsonObject("objects").getAsJsonObject("countries").getAsJsonArray("geometries")) {
            JsonObject country = element.getAsJsonObject();
            String sourceName =
                    country.getAsJsonObject("properties").get("name").getAsString();
            String code = country.has("id")
                    ? findTerritoryCode(codes, country.get("id"), groups)
                    : Objects.requireNonNull(FALLBACK_CODES.get(sourceName));
            String subRegion =
                    code.equals("AQ") ? code : findParentGroup(groups, code).orElseThrow();
            JsonObject properties = new JsonObject();
            properties.addProperty(
                    "country", country.has("id") ? names.get(code).getAsString() : sourceName);
            properties.add("sub-region", names.get(subRegion));
            properties.add(
                    "continent",
                    names.get(
                            code.equals("AQ")
                                    ? code
                                    : findParentGroup(groups, subRegion).orElseThrow()));
            features.add("{\"type\":\"Feature\",\"properties\":" + properties + ",\"geometry\":"
                    + GeoJsonGeometries.of(generator.decodePolygons(country)) + "}");
        }
        String text = "{\"type\":\"FeatureCollection\",\"features\":[\n" + String.join(",\n", features) + "]}\n";
        AtomicFile.write(OUTPUT_FILE, out -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (GZIPOutputStream zipped = new GZIPOutputStream(bytes)) {
                zipped.write(text.getBytes(StandardCharsets.UTF_8));
            }
            bytes.writeTo(out);
        });
        results.add("countries", features.size(), "and territories")
                .add("kilobytes", Files.size(OUTPUT_FILE) / 1e3, OUTPUT_FILE.toString());
    }

    private static JsonObject readJson(BenchmarkInputs inputs, String file, String... path) throws IOException {
        JsonObject object = JsonParser.parseString(Files.readString(inputs.resolveData(file)))
                .getAsJsonObject();
        for (String member : path) {
            object = object.getAsJsonObject(member);
        }
        return object;
    }

    /** Numeric codes have been reassigned, so only a territory that belongs to an M49 group matches. */
    private static String findTerritoryCode(JsonObject codes, JsonElement numericCode, JsonObject groups) {
        return codes.keySet().stream()
                .filter(code -> numericCode.equals(codes.getAsJsonObject(code).get("_numeric"))
                        && findParentGroup(groups, code).isPresent())
                .findFirst()
                .orElseThrow();
    }

    private static Optional<String> findParentGroup(JsonObject groups, String code) {
        return groups.keySet().stream()
                .filter(group ->
                        !group.contains("-") && !groups.getAsJsonObject(group).has("_grouping"))
                .filter(group -> groups.getAsJsonObject(group).getAsJsonArray("_contains").asList().stream()
                        .anyMatch(member -> member.getAsString().equals(code)))
                .findFirst();
    }

    /** Splits the polygons at the antimeridian, and rounds them to 0.01 degrees, or to 0.001 for a small island. */
    private List<Polygon> decodePolygons(JsonObject country) {
        JsonArray parts = country.getAsJsonArray("arcs");
        List<Polygon> polygons = new ArrayList<>();
        for (JsonElement part : country.get("type").getAsString().equals("Polygon") ? List.of(parts) : parts.asList()) {
            Geometry geometry = part.getAsJsonArray().asList().stream()
                    .map(this::decodeRing)
                    .reduce(Geometry::symDifference)
                    .orElseThrow();
            PrecisionModel precision = new PrecisionModel(geometry.getArea() < 0.01 ? 1000 : 100);
            for (int longitudeOffset = -360; longitudeOffset <= 360; longitudeOffset += 360) {
                Geometry clipped = OverlayNG.overlay(
                        AffineTransformation.translationInstance(longitudeOffset, 0)
                                .transform(geometry),
                        GEOMETRY_FACTORY.toGeometry(new Envelope(-180, 180, -90, 90)),
                        OverlayNG.INTERSECTION,
                        precision);
                for (Object polygon : PolygonExtracter.getPolygons(clipped)) {
                    polygons.add((Polygon) polygon);
                }
            }
        }
        polygons.removeIf(Polygon::isEmpty);
        return polygons;
    }

    /** Unwraps a spherical ring to the plane, where it extends beyond the antimeridian or encloses the south pole. */
    private Geometry decodeRing(JsonElement arcIndices) {
        List<Coordinate> ring = new ArrayList<>();
        for (JsonElement element : arcIndices.getAsJsonArray()) {
            int arcIndex = element.getAsInt();
            List<Coordinate> arc = new ArrayList<>(arcs.get(arcIndex < 0 ? ~arcIndex : arcIndex));
            if (arcIndex < 0) {
                Collections.reverse(arc);
            }
            for (Coordinate point : arc) {
                double last = ring.isEmpty() ? point.x : ring.get(ring.size() - 1).x;
                ring.add(new Coordinate(point.x + 360 * Math.rint((last - point.x) / 360), point.y));
            }
        }
        Coordinate first = ring.get(0);
        Coordinate last = ring.get(ring.size() - 1);
        if (Math.abs(first.x - last.x) > 180) {
            ring.addAll(List.of(new Coordinate(last.x, -90), new Coordinate(first.x, -90)));
        }
        ring.add(first);
        return GeometryFixer.fix(GEOMETRY_FACTORY.createPolygon(ring.toArray(Coordinate[]::new)));
    }
}
