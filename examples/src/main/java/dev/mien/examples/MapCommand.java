package dev.mien.examples;

import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.names.AverageFaces;
import dev.mien.applications.names.NameMap;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.batch.Batch;
import dev.mien.core.image.Box;
import dev.mien.core.image.Image;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Png;
import dev.mien.models.Pretrained;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code map} command: plots a 2-D embedding of label similarity, and each label's average face. */
@Command(name = "map", description = "Plot the visual similarity of the labels, and their average faces.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class MapCommand implements Callable<Integer> {
    private static final int LISTED_PAIR_COUNT = 5;
    private static final int MAX_MONTAGE_COLUMNS = 8;
    private static final int CAPTION_HEIGHT = 24;

    @Mixin
    DatasetOptions datasetOptions;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The output SVG file.")
    Path mapFile;

    @Option(names = "--averages", paramLabel = "FILE", description = "Also write the average faces as one PNG file.")
    @Nullable
    Path averagesFile;

    @Option(
            names = "--min-people",
            paramLabel = "N",
            description = "Exclude labels with fewer than N people. Default: 10.")
    int minPeople = 10;

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException {
        FaceDataset dataset = datasetOptions.readDataset();
        new OutputValidator(
                        command.commandLine(),
                        Stream.concat(
                                Stream.of(datasetOptions.path),
                                dataset.photos().stream().map(LabelledPhoto::file)))
                .reserve("--out", mapFile, OutputKind.NAME_MAP)
                .reserve("--averages", averagesFile, OutputKind.AVERAGE_FACES);
        PrintWriter out = command.commandLine().getOut();
        try (FacePipeline pipeline = Pretrained.pipeline();
                ProgressBars progressBars =
                        new ProgressBars(command.commandLine().getErr())) {
            Batch batch = Batch.onAllCores().withProgress(progressBars);
            Extraction faces = dataset.withoutRareLabels(minPeople)
                    .extract(pipeline, batch)
                    .withoutRareLabels(minPeople);
            int exitStatus =
                    DatasetOptions.reportSkipped(faces, command.commandLine().getErr());
            NameMap map = NameMap.of(PairwiseAttributeModel.trainer().train(faces.features(), batch));
            map.writeSvg(mapFile, Pretrained.nameStatistics());
            List<NameMap.Contrast> pairs = map.contrasts();
            out.println("Most separable: " + formatPairs(pairs.stream().limit(LISTED_PAIR_COUNT)));
            out.println("Least separable: "
                    + formatPairs(pairs.stream().skip(Math.max(0, pairs.size() - LISTED_PAIR_COUNT))));
            if (averagesFile != null) {
                OutputKind.AVERAGE_FACES.writePng(averagesFile, renderMontage(AverageFaces.of(faces, batch)));
            }
            return exitStatus;
        }
    }

    private static String formatPairs(Stream<NameMap.Contrast> pairs) {
        return pairs.map(pair -> String.format(
                        Locale.ROOT, "%s and %s %.0f%%", pair.first(), pair.second(), 100 * pair.accuracy()))
                .collect(Collectors.joining(", "));
    }

    private static BufferedImage renderMontage(Map<String, Image> faces) {
        if (faces.isEmpty()) {
            throw new IllegalArgumentException(
                    "--averages requires a label with at least " + AverageFaces.MIN_PEOPLE + " people; found none");
        }
        Image firstImage = faces.values().iterator().next();
        int columnCount = Math.min(MAX_MONTAGE_COLUMNS, faces.size());
        int tileHeight = firstImage.height() + CAPTION_HEIGHT;
        BufferedImage montage = new BufferedImage(
                columnCount * firstImage.width(),
                (faces.size() + columnCount - 1) / columnCount * tileHeight,
                BufferedImage.TYPE_3BYTE_BGR);
        int tileIndex = 0;
        for (Map.Entry<String, Image> face : faces.entrySet()) {
            int x = tileIndex % columnCount * firstImage.width();
            int y = tileIndex++ / columnCount * tileHeight;
            montage.getRaster()
                    .setRect(x, y, Png.toBufferedImage(face.getValue()).getRaster());
            CaptionRenderer.drawCaption(
                    montage, face.getKey(), new Box(x, y + firstImage.height(), firstImage.width(), CAPTION_HEIGHT));
        }
        return montage;
    }
}
