package dev.mien.applications.geo.report;

import dev.mien.applications.geo.tags.TagStatistics;
import dev.mien.applications.internal.report.HtmlWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the report section on face count, position and size by tag. */
final class TagSection {
    private static final int MAX_TAG_COUNT = 12;
    private static final List<String> FACE_COUNT_LABELS = List.of("no face", "1 face", "2 faces", "3 or more");

    private TagSection() {}

    static void write(ReportContext report, List<TagStatistics> tags) {
        report.html.addSection(
                "Faces by tag",
                "The number of detected faces per photo, including omitted ones, their position in the image (darker is"
                        + " more frequent), and their size.");
        for (TagStatistics tag : tags) {
            report.exports.add("tag", tag.tag(), "photos", tag.photos());
            double[] fractions = tag.facesPerPhoto();
            IntStream.range(0, fractions.length)
                    .forEach(k -> report.exports.add(
                            "tag", tag.tag(), "share with " + FACE_COUNT_LABELS.get(k), fractions[k]));
            double[] sizes = tag.sizes();
            IntStream.range(0, sizes.length)
                    .forEach(k -> report.exports.add(
                            "tag",
                            tag.tag(),
                            "share with eye distance from "
                                    + ReportFormats.formatPercent(k * TagStatistics.SIZE_BIN_WIDTH),
                            sizes[k]));
        }
        List<TagStatistics> topTags = tags.stream().limit(MAX_TAG_COUNT).toList();
        report.html.addTable(
                Stream.concat(Stream.of("Tag", "Photos"), FACE_COUNT_LABELS.stream())
                        .toList(),
                topTags.stream()
                        .map(tag -> Stream.concat(
                                        Stream.of(tag.tag(), ReportFormats.formatCount(tag.photos())),
                                        Arrays.stream(tag.facesPerPhoto()).mapToObj(HtmlWriter::formatPercent))
                                .toList()));
        report.addFigures(
                3,
                topTags.stream()
                        .map(tag -> ReportContext.renderFigure(
                                tag.tag(),
                                "",
                                "<div class=\"pair\"><div>" + Charts.renderHeatmap(tag.positions())
                                        + "position in the image</div><div>"
                                        + Charts.renderHistogram(
                                                tag.sizes(),
                                                TagStatistics.SIZE_BIN_WIDTH,
                                                ReportFormats::formatWholePercent)
                                        + "eye distance / image width</div></div>"))
                        .toList());
    }
}
