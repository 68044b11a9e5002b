package dev.mien.applications.collect;

import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.internal.report.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The result of filtering tagged photos with a {@link NameCollector}.
 *
 * @param dataset the accepted photos, labeled with first names and annotated with eye positions
 * @param dropped the rejected files, each under the first rule that rejected it
 */
public record Harvest(FaceDataset dataset, Map<Rule, List<Path>> dropped) {
    /** The rules that reject a photo, in the order in which they are applied. */
    public enum Rule {
        /** No tag matches one of the first names. */
        NO_NAME,
        /** The tags match more than one first name. */
        SEVERAL_NAMES,
        /** The tags match a listed celebrity. */
        CELEBRITY,
        /** The file cannot be read or decoded. */
        UNREADABLE,
        /** No face was detected. */
        NO_FACE,
        /** More than one face was detected. */
        SEVERAL_FACES,
        /** The owner already has an accepted photo with this name, probably of the same person. */
        SAME_OWNER
    }

    /** Makes an immutable copy of the map. */
    public Harvest {
        dropped = Map.copyOf(dropped);
    }

    /** {@return the number of photos that each rule rejected, in rule order} */
    public SortedMap<Rule, Integer> counts() {
        SortedMap<Rule, Integer> counts = new TreeMap<>();
        Arrays.stream(Rule.values())
                .forEach(rule ->
                        counts.put(rule, dropped.getOrDefault(rule, List.of()).size()));
        return counts;
    }

    /**
     * Writes the absolute paths and names of the accepted photos as the CSV columns {@code file} and {@code label}.
     *
     * @param file the destination
     * @throws IOException if the file cannot be written
     */
    public void writeCsv(Path file) throws IOException {
        CsvWriter.write(
                file,
                List.of("file", "label"),
                dataset.photos().stream()
                        .map(photo -> List.of(photo.file().toAbsolutePath().toString(), photo.label())));
    }
}
