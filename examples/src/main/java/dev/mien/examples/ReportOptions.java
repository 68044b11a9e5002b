package dev.mien.examples;

import dev.mien.applications.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options that write the details of an evaluation to files. */
final class ReportOptions {
    @Option(names = "--report", paramLabel = "FILE", description = "Write the evaluation as an HTML report.")
    @Nullable
    Path htmlFile;

    @Option(names = "--predictions", paramLabel = "FILE", description = "Write each photo's prediction as CSV.")
    @Nullable
    Path predictionsFile;

    boolean hasOutput() {
        return htmlFile != null || predictionsFile != null;
    }

    void reserveOutputs(OutputValidator outputs) throws IOException {
        outputs.reserve("--report", htmlFile, OutputKind.EVALUATION_PAGE)
                .reserve("--predictions", predictionsFile, OutputKind.PREDICTIONS);
    }

    void write(Report report) throws IOException {
        if (htmlFile != null) {
            report.writeHtml(htmlFile);
        }
        if (predictionsFile != null) {
            report.writeCsv(predictionsFile);
        }
    }
}
