package dev.mien.applications.geo.report;

import com.google.gson.JsonObject;
import dev.mien.applications.geo.faces.Omission;
import dev.mien.applications.geo.regions.Regions;
import dev.mien.applications.geo.sphere.Cell;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.applications.geo.survey.Division;
import dev.mien.applications.internal.dataset.NumberParser;
import dev.mien.applications.internal.report.CsvWriter;
import dev.mien.applications.internal.report.GeoJsonGeometries;
import dev.mien.core.internal.store.AtomicFile;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;

/**
 * Collects every value that a report displays, by area and measure, for the CSV and GeoJSON exports. Programs parse the
 * kinds, names and measures, so they must stay stable.
 */
final class ExportTable {
    /**
     * The subject of a set of values.
     *
     * @param kind a division's name, or a fixed kind such as "cell", "tag" or "test"
     * @param cell the cell, if the kind is "cell"
     * @param outlines the outlines that contain the region {@code name}, if its division has any
     */
    private record Area(String kind, String name, Optional<Cell> cell, Optional<Regions> outlines) {
        Optional<JsonObject> toGeometry() {
            return cell.map(Cell::extent)
                    .map(extent -> GeoJsonGeometries.of(
                            new Envelope(extent.west(), extent.east(), extent.south(), extent.north())))
                    .or(() -> outlines.map(regions -> GeoJsonGeometries.of(regions.outline(name))));
        }

        List<String> formatBounds() {
            return cell.map(Cell::extent)
                    .map(extent -> DoubleStream.of(extent.west(), extent.south(), extent.east(), extent.north())
                            .mapToObj(NumberParser::format)
                            .toList())
                    .orElse(Collections.nCopies(4, ""));
        }
    }

    private static final String OMISSION_KIND = "left out";

    private final Map<Area, Map<String, Double>> areas = new LinkedHashMap<>();

    void add(CellMap map) {
        map.values()
                .forEach((cell, value) ->
                        add(new Area("cell", "", Optional.of(cell), Optional.empty()), map.title(), value));
    }

    void add(Division division, String region, String measure, Number value) {
        add(new Area(division.name(), region, Optional.empty(), division.outlines()), measure, value);
    }

    void add(String kind, String name, String measure, Number value) {
        add(new Area(kind, name, Optional.empty(), Optional.empty()), measure, value);
    }

    /** Adds the number of omitted photos or faces for one reason. */
    void addOmission(Omission reason, long count) {
        add(OMISSION_KIND, getExportName(reason), "count", count);
    }

    /** Adds the number of faces in the cells below {@code minFaceCount}. */
    void addSuppressed(int minFaceCount, long count) {
        add(OMISSION_KIND, "faces in cells with fewer than " + minFaceCount, "count", count);
    }

    /** Returns the stable export key of {@code reason}, which is independent of its display text. */
    private static String getExportName(Omission reason) {
        return switch (reason) {
            case INVALID_ROW -> "rows without a file of their own";
            case UNREADABLE -> "photos that could not be read";
            case NO_POSITION -> "photos without a position";
            case OUT_OF_RANGE -> "photos with a position out of range";
            case ZERO_POSITION -> "photos at (0, 0), which means no fix";
            case NO_FACE -> "photos without a face";
            case TOO_SMALL -> "faces too small";
            case UNSURE -> "faces detected with low confidence";
            case NON_FRONTAL -> "faces turned to a side";
            case OUTLIER -> "faces unlike the reference faces";
            case DUPLICATE -> "faces that repeat a person or a picture";
        };
    }

    private void add(Area area, String measure, Number value) {
        areas.computeIfAbsent(area, unused -> new LinkedHashMap<>()).put(measure, value.doubleValue());
    }

    void writeCsv(Path file) throws IOException {
        CsvWriter.write(
                file,
                List.of("kind", "name", "west", "south", "east", "north", "measure", "value"),
                areas.entrySet().stream().flatMap(area -> {
                    List<String> keyFields = Stream.concat(
                                    Stream.of(area.getKey().kind, area.getKey().name),
                                    area.getKey().formatBounds().stream())
                            .toList();
                    return area.getValue().entrySet().stream()
                            .map(measure -> Stream.concat(
                                            keyFields.stream(),
                                            Stream.of(measure.getKey(), formatValue(measure.getValue())))
                                    .toList());
                }));
    }

    void writeGeoJson(Path file) throws IOException {
        AtomicFile.write(file, out -> {
            Writer writer = new OutputStreamWriter(out, StandardCharsets.UTF_8);
            String separator = "\n";
            writer.write("{\"type\":\"FeatureCollection\",\"features\":[");
            for (Map.Entry<Area, Map<String, Double>> area : areas.entrySet()) {
                writer.write(separator + toFeature(area.getKey(), area.getValue()));
                separator = ",\n";
            }
            writer.write("]}\n");
            writer.flush();
        });
    }

    private static JsonObject toFeature(Area area, Map<String, Double> measures) {
        JsonObject properties = new JsonObject();
        properties.addProperty("kind", area.kind);
        properties.addProperty("name", area.name);
        measures.forEach((measure, value) -> properties.addProperty(measure, new BigDecimal(formatValue(value))));
        JsonObject feature = new JsonObject();
        feature.addProperty("type", "Feature");
        feature.add("properties", properties);
        feature.add("geometry", area.toGeometry().orElse(null));
        return feature;
    }

    /** Formats integers exactly, and rounds other values. */
    private static String formatValue(double value) {
        return value == Math.rint(value) ? NumberParser.format(value) : CsvWriter.formatNumber(value);
    }
}
