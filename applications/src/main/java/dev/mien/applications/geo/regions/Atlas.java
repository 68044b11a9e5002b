package dev.mien.applications.geo.regions;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;

/**
 * The bundled country outlines, from Natural Earth at 1:50 million, grouped by the United Nations M49 standard. They
 * are loaded on first use. The outlines are accurate to a few kilometers, so an offshore location is assigned to the
 * nearest coast within 0.25 degrees.
 */
public final class Atlas {
    private static final String RESOURCE = "countries.geojson.gz";
    private static final double COASTAL_MARGIN_DEGREES = 0.25;

    private static final Map<String, Regions> REGIONS_BY_PROPERTY = new HashMap<>();

    private static List<PolygonFeature> outlines = List.of();

    private Atlas() {}

    /** {@return the countries and territories, by English name} */
    public static Regions countries() {
        return getRegions("country");
    }

    /** {@return the M49 sub-regions, such as "Western Europe" and "Polynesia"} */
    public static Regions subRegions() {
        return getRegions("sub-region");
    }

    /** {@return Africa, the Americas, Asia, Europe and Oceania, as in the geo-facial paper, and Antarctica} */
    public static Regions continents() {
        return getRegions("continent");
    }

    private static List<PolygonFeature> loadOutlines() {
        try (InputStream in =
                new GZIPInputStream(Objects.requireNonNull(Atlas.class.getResourceAsStream(RESOURCE), RESOURCE))) {
            return GeoJsonParser.parse(new String(in.readAllBytes(), StandardCharsets.UTF_8), RESOURCE);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Loads outside a class initializer, so that a transient failure is not permanent. */
    private static synchronized Regions getRegions(String property) {
        if (outlines.isEmpty()) {
            outlines = loadOutlines();
        }
        return REGIONS_BY_PROPERTY.computeIfAbsent(
                property,
                name -> new Regions(name, outlines, outline -> outline.getProperty(name), COASTAL_MARGIN_DEGREES));
    }
}
