package dev.mien.applications.collect;

import dev.mien.applications.dataset.DatasetException;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;

/**
 * A photo with user-assigned tags.
 *
 * @param file the photo file
 * @param tags the tags
 * @param owner the photographer or uploader; empty if unknown
 */
public record TaggedPhoto(Path file, List<String> tags, String owner) {
    /** Makes an immutable copy of the tags. */
    public TaggedPhoto {
        tags = List.copyOf(tags);
    }

    /**
     * Reads a CSV file with the columns {@code file}, {@code tags} and, optionally, {@code owner}. Tags are separated
     * by commas or semicolons within their cell. The syntax is that of {@link FaceDataset#csv}.
     *
     * @param csv the CSV file
     * @return one photo per row
     * @throws DatasetException if the file is unreadable or malformed, or a required column is missing
     */
    public static List<TaggedPhoto> read(Path csv) throws DatasetException {
        List<LabelledPhoto> rows = FaceDataset.csv(csv).photos();
        if (!rows.get(0).columns().containsKey("tags")) {
            throw new DatasetException(csv + " has no column \"tags\". Its columns are "
                    + new TreeSet<>(rows.get(0).columns().keySet()));
        }
        return rows.stream()
                .map(row -> new TaggedPhoto(
                        row.file(),
                        Arrays.stream(row.columns().getOrDefault("tags", "").split("[,;]"))
                                .map(LabelNormalizer::normalizeText)
                                .filter(tag -> !tag.isEmpty())
                                .toList(),
                        row.columns().getOrDefault("owner", "")))
                .toList();
    }
}
