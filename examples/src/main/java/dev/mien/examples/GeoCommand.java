package dev.mien.examples;

import dev.mien.applications.dataset.DatasetException;
import dev.mien.applications.dataset.Skipped;
import dev.mien.applications.geo.GeoAnalysis;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.regions.Regions;
import dev.mien.applications.geo.report.GeoReport;
import dev.mien.applications.geo.survey.Scale;
import dev.mien.applications.names.AverageFaces;
import dev.mien.core.batch.Batch;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code geo} command: runs the geo-facial analysis of geotagged photos and writes its report. */
@Command(name = "geo", description = "Map how the faces in geotagged photos vary with location, as an HTML report.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class GeoCommand implements Callable<Integer> {
    @Mixin
    GeoInputOptions inputOptions;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The output HTML file.")
    Path reportFile;

    @Option(names = "--csv", paramLabel = "FILE", description = "Also write the statistics as CSV.")
    @Nullable
    Path csvFile;

    @Option(names = "--geojson", paramLabel = "FILE", description = "Also write the statistics as GeoJSON.")
    @Nullable
    Path geoJsonFile;

    @Option(names = "--outlines", paramLabel = "FILE", description = "Custom region boundaries, as GeoJSON.")
    @Nullable
    Path outlinesFile;

    @Option(
            names = "--outline-name",
            paramLabel = "PROPERTY",
            description = "The GeoJSON property that names a region. Default: name.")
    String outlineNameProperty = "name";

    @Option(
            names = "--cell",
            paramLabel = "DEGREES",
            description = "The side length of a grid cell. Default: selected from the data.")
    @Nullable
    Double cellDegrees;

    @Option(
            names = "--min-faces",
            paramLabel = "N",
            description = "Suppress cells and attribute values with fewer than N people. Default and minimum: 20.")
    int minFaces = AverageFaces.MIN_PEOPLE;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The random seed of sampling and permutation tests. Default: 0.")
    long seed;

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException {
        new OutputValidator(
                        command.commandLine(),
                        Stream.concat(inputOptions.inputFiles(), Stream.ofNullable(outlinesFile)))
                .reserve("--out", reportFile, OutputKind.GEO_PAGE)
                .reserve("--csv", csvFile, OutputKind.GEO_CSV)
                .reserve("--geojson", geoJsonFile, OutputKind.GEO_JSON);
        GeoAnalysis.Builder builder = createAnalysisBuilder();
        PrintWriter err = command.commandLine().getErr();
        try (ProgressBars progressBars = new ProgressBars(err)) {
            Batch batch = Batch.onAllCores().withProgress(progressBars);
            GeoFaces faces = inputOptions.extractFaces(seed, batch);
            faces.intake().skipped().forEach(skipped -> err.println("Skipped: " + skipped.reason()));
            command.commandLine().getOut().println(faces);
            GeoReport report = GeoReport.of(builder.batch(batch).build(faces));
            report.writeHtml(reportFile);
            if (csvFile != null) {
                report.writeCsv(csvFile);
            }
            if (geoJsonFile != null) {
                report.writeGeoJson(geoJsonFile);
            }
            return faces.intake().skipped().stream().anyMatch(Skipped::failed) ? Main.EXIT_INPUT_FAILED : 0;
        }
    }

    private GeoAnalysis.Builder createAnalysisBuilder() throws DatasetException {
        GeoAnalysis.Builder builder = GeoAnalysis.builder().seed(seed);
        try {
            builder.minFaces(minFaces);
            if (cellDegrees != null) {
                builder.scale(Scale.of(cellDegrees));
            }
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
        return outlinesFile == null ? builder : builder.regions(Regions.read(outlinesFile, outlineNameProperty));
    }
}
