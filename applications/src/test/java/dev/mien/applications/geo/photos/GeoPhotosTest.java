package dev.mien.applications.geo.photos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.features.photo.Geotag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeoPhotosTest {
    @TempDir
    Path directory;

    @Test
    void spreadsheetExportParsesLikeCanonicalCsv() throws IOException {
        GeoPhotos canonical = readCsv("""
                file,latitude,longitude,beard,city,tags,photo_id
                x/a.jpg,-33.5,70.25,yes,Oslo,"party,family",1
                b.jpg,1,2,yes,Oslo,,2
                c.jpg,,,no,,,3
                """);
        GeoPhotos exported = readCsv("\ufeffMy photos\r\n\r\nFile;Lat;LNG;Beard ;City;Tags;Photo ID\r\n"
                + "x\\a.jpg;33°30' S;70,25;Yes ;Oslo;Family | party;1\r\n"
                + ";;;\r\nb.jpg;1 N;E 2;yes;OSLO;;2\r\nc.jpg;unknown;;no;n/a;;3\r\n");

        assertThat(exported).isEqualTo(canonical);
        assertThat(canonical.attributes()).containsExactly("beard");
        assertThat(canonical.regions()).containsExactly("city");
        assertThat(canonical.photos().get(0).geotag()).contains(new Geotag(-33.5, 70.25));
        assertThat(canonical.photos().get(0).tags()).containsExactlyInAnyOrder("party", "family");
        assertThat(canonical.photos().get(2).geotag()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"33.450.123", "33 E", "-33 S", "33°75'N"})
    void rejectsMalformedCoordinateWithLineNumber(String latitude) {
        assertThatThrownBy(() -> readCsv("file,lat,lon\na.jpg," + latitude + ",5\n"))
                .hasMessageContainingAll("photos.csv, line 2", latitude);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GPSLatitude,GPSLatitudeRef,GPSLongitude,GPSLongitudeRef\na.jpg,40.75,N,74,W",
                "GPSLatitude,GPSLatitudeRef,GPSLongitude,GPSLongitudeRef\na.jpg,40.75,North,-74,West",
                "EXIF:GPSLatitude,EXIF:GPSLatitudeRef,EXIF:GPSLongitude,EXIF:GPSLongitudeRef\n"
                        + "a.jpg,40 deg 45' N,n,74 deg,w",
                "Latitude,Lat Ref,Longitude,Lon Ref\na.jpg,40.75,N,74,W",
                "latitude,longitude,GPSLongitude,GPSLongitudeRef\na.jpg,40.75,-74,2,E",
                "Latitude (deg),Longitude (deg)\na.jpg,40.75 North,74 West"
            })
    void hemisphereLocatesNewYork(String table) throws IOException {
        GeoPhoto photo = readCsv("file," + table).photos().get(0);

        assertThat(photo.geotag()).contains(new Geotag(40.75, -74));
        assertThat(photo.columns()).isEmpty();
    }

    @Test
    void hemisphereIsNeverGuessed() throws IOException {
        String header = "file,GPSLatitude,GPSLatitudeRef,GPSLongitude,GPSLongitudeRef\n";

        assertThat(readCsv(header + "a.jpg,40,N,74,").photos().get(0).geotag()).isEmpty();
        assertThatThrownBy(() -> readCsv(header + "a.jpg,-40,N,74,W"))
                .hasMessageContainingAll("photos.csv, line 2", "contradicts gpslatituderef");
        assertThatThrownBy(() -> readCsv(header + "a.jpg,40,W,74,N"))
                .hasMessageContainingAll("photos.csv, line 2", "must be N or S");
    }

    @ParameterizedTest
    @ValueSource(strings = {"#DIV/0!", "#N/A", "NULL", "nan", "NA", "?", "-", "unknown"})
    void missingValueMarkerReadsAsEmptyCell(String marker) throws IOException {
        String table = "file,lat,lon,person,hat,country,tags\na.jpg,1,2,Ann,yes,Peru,x\nb.jpg,@,2,@,@,@,x|@\n";

        assertThat(readCsv(table.replace("@", marker) + "Total,1,4\n")).isEqualTo(readCsv(table.replace("@", "")));
    }

    @Test
    void countryCodeOfNamibiaIsNotMissing() throws IOException {
        assertThat(readCsv("file,country,state\na.jpg,NA,NA\nb.jpg,US,CA\n")
                        .photos()
                        .get(0)
                        .columns())
                .isEqualTo(Map.of("country", "NA"));
    }

    @Test
    void errorNamesMissingColumns() {
        assertThatThrownBy(() -> readCsv("file,lat\na.jpg,5\n")).hasMessageContaining("must have both");
        assertThatThrownBy(() -> readCsv("file,beard\na.jpg,no\n").withAttributes(List.of("hat")))
                .hasMessageContainingAll("hat", "[beard]");
    }

    @Test
    void skipsDuplicateFileRow() throws IOException {
        GeoPhotos photos = readCsv("file\na.jpg\na.jpg\n");

        assertThat(photos.photos()).hasSize(1);
        assertThat(photos.skipped().get(0).reason()).contains("line 3", "duplicates an earlier row");
    }

    private GeoPhotos readCsv(String text) throws IOException {
        return GeoPhotos.csv(Files.writeString(directory.resolve("photos.csv"), text));
    }
}
