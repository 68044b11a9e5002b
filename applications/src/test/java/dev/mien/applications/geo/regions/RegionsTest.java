package dev.mien.applications.geo.regions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.applications.dataset.DatasetException;
import dev.mien.features.photo.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegionsTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "48.86, 2.35, France, Western Europe, Europe",
        "40.71, -74.01, United States, Northern America, Americas",
        "-22.97, -43.18, Brazil, South America, Americas",
        "-29.31, 27.9, Lesotho, Southern Africa, Africa",
        "1.29, 103.85, Singapore, Southeast Asia, Asia",
        "-16.8, 180, Fiji, Melanesia, Oceania",
        "66.5, -175, Russia, Eastern Europe, Europe",
        "-89.9, 30, Antarctica, Antarctica, Antarctica",
        "-75, 179, '', '', ''",
        "30, -40, '', '', ''"
    })
    void atlasResolvesCountrySubRegionAndContinent(
            double latitude, double longitude, String country, String subRegion, String continent) {
        Place place = new Place(latitude, longitude);

        assertThat(Stream.of(Atlas.countries(), Atlas.subRegions(), Atlas.continents())
                        .map(regions -> regions.at(place).orElse("")))
                .containsExactly(country, subRegion, continent);
    }

    @Test
    void edgeIsStraightLineWhateverItsLongitudeSpan() throws IOException {
        Regions regions = readRegions("{\"type\": \"FeatureCollection\", \"features\": ["
                + createFeature(
                        "Antarctica", "[[-179.9425,-84.72],[-60,-64],[100,-66],[180,-84.71],[-179.9425,-84.72]]")
                + ","
                + createFeature("Tropics", "[[-170,-23],[170,-23],[170,23],[-170,23],[-170,-23]]") + "]}");

        assertThat(regions.at(new Place(-75, 20))).contains("Antarctica");
        assertThat(regions.at(new Place(0, 10))).contains("Tropics");
        assertThat(regions.at(new Place(0, 175))).isEmpty();
    }

    @Test
    void supportsHolesOpenRingsAndAntimeridianCrossing() throws IOException {
        Regions regions = readRegions("\ufeff{\"type\": \"FeatureCollection\", \"features\": ["
                + createFeature(
                        "Pacific", "[[170,0],[190,0],[190,10],[170,10]], [[172,2],[174,2],[174,4],[172,4],[172,2]]")
                + ","
                + "{\"type\": \"Feature\", \"properties\": null,"
                + "  \"geometry\": {\"type\": \"Point\", \"coordinates\": [1, 1]}},"
                + createFeature("World", "[[-180,-90,5],[180,-90,5],[180,90,5],[-180,90,5]]") + "]}");

        assertThat(regions.name()).isEqualTo("seas");
        assertThat(Stream.of(175, -175, 173, 0)
                        .map(longitude -> regions.at(new Place(3, longitude)).orElseThrow()))
                .containsExactly("Pacific", "Pacific", "World", "World");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[[500000,4649776],[0,0],[1,1]] | out of range",
                "[[0,0],[1,1]] | at least 3",
                "[0,0] | expected an array",
                "[[0,null],[1,1],[2,0]] | expected [longitude, latitude]"
            })
    void rejectsInvalidGeometryWithFileAndFeature(String rings, String expectedMessage) {
        assertThatThrownBy(() -> readRegions(createFeature("A", rings)))
                .isInstanceOf(DatasetException.class)
                .hasMessageContainingAll("seas.geojson, feature 1", expectedMessage);
    }

    @Test
    void reportsInvalidDocumentStructure() {
        assertThatThrownBy(() -> readRegions("{\"type\": \"Topology\"}")).hasMessageContaining("TopoJSON");
        assertThatThrownBy(() -> readRegions("{\"type\":\n[")).hasMessageContainingAll("not valid JSON", "line 2");
        assertThatThrownBy(() -> readRegions("")).hasMessageContainingAll("seas.geojson", "features");
        assertThatThrownBy(() ->
                        readRegions(createFeature("A", "[[0,0],[1,1],[2,0]]").replace("NAME", "title")))
                .hasMessageContaining("[title]");
    }

    private static String createFeature(String name, String rings) {
        return "{\"type\": \"Feature\", \"properties\": {\"NAME\": \"" + name
                + "\"}, \"geometry\": {\"type\": \"Polygon\", \"coordinates\": [" + rings + "]}}";
    }

    private Regions readRegions(String text) throws IOException {
        return Regions.read(Files.writeString(directory.resolve("seas.geojson"), text));
    }
}
