package dev.mien.examples;

import dev.mien.applications.collect.Harvest;
import dev.mien.applications.collect.NameCollector;
import dev.mien.applications.collect.TaggedPhoto;
import dev.mien.core.batch.Batch;
import dev.mien.models.BundledDetector;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code collect} command: converts tagged photos to a first-name dataset for {@link TrainCommand}. */
@Command(name = "collect", description = "Build a first-name dataset from tagged photos.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class CollectCommand implements Callable<Integer> {
    private static final int DEFAULT_NAME_COUNT = 100;

    @Parameters(paramLabel = "TAGS", description = "A CSV file with the columns file, tags and optionally owner.")
    Path tagsFile;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The output CSV file of labels.")
    Path outputFile;

    @Option(
            names = "--names",
            split = ",",
            paramLabel = "NAME",
            description = "The names to collect. Default: the 100 most frequent in the US.")
    @Nullable
    List<String> names;

    @Option(
            names = "--celebrities",
            split = ",",
            paramLabel = "FULL NAME",
            description = "Exclude photos tagged with these names.")
    List<String> celebrities = new ArrayList<>();

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException {
        List<TaggedPhoto> photos = TaggedPhoto.read(tagsFile);
        new OutputValidator(
                        command.commandLine(),
                        Stream.concat(Stream.of(tagsFile), photos.stream().map(TaggedPhoto::file)))
                .reserve("--out", outputFile, OutputKind.COLLECTED_LABELS);
        List<String> targetNames = names == null
                ? Pretrained.nameStatistics().names().subList(0, DEFAULT_NAME_COUNT)
                : names.stream().map(String::strip).toList();
        try (ProgressBars progressBars = new ProgressBars(command.commandLine().getErr())) {
            Harvest harvest = NameCollector.of(targetNames, BundledDetector.detector())
                    .withoutCelebrities(celebrities.stream().map(String::strip).toList())
                    .collect(photos, Batch.onAllCores().withProgress(progressBars));
            harvest.writeCsv(outputFile);
            PrintWriter out = command.commandLine().getOut();
            out.printf(
                    "Saved %s: %d of %d photos%n",
                    outputFile, harvest.dataset().photos().size(), photos.size());
            harvest.counts()
                    .forEach((rule, count) -> out.printf(
                            "%8d %s%n",
                            count, rule.name().toLowerCase(Locale.ROOT).replace('_', ' ')));
            List<Path> unreadable = harvest.dropped().getOrDefault(Harvest.Rule.UNREADABLE, List.of());
            unreadable.forEach(
                    file -> command.commandLine().getErr().println("Skipped: " + file + " cannot be read as a photo"));
            return unreadable.isEmpty() ? 0 : Main.EXIT_INPUT_FAILED;
        }
    }
}
