package dev.mien.examples;

import dev.mien.applications.FaceAnalyzer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that overrides the capture year of the photos. */
final class YearOption {
    @Option(
            names = "--year",
            paramLabel = "YEAR",
            description = "The year in which the photo was taken. Default: its EXIF year. Without one, 1945 to 2005"
                    + " for a scan, and the current year for any other photo.")
    @Nullable
    Integer year;

    FaceAnalyzer.Builder applyTo(FaceAnalyzer.Builder builder) {
        return year == null ? builder : builder.year(year);
    }
}
