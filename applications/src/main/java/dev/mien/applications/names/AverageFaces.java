package dev.mien.applications.names;

import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.classifiers.Sample;
import dev.mien.core.batch.Batch;
import dev.mien.core.image.Image;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.PhotoException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Computes the mean aligned face of each label, with equal weight for every person. */
public final class AverageFaces {
    /** The minimum number of people in a mean face. With fewer, an individual might be recognizable. */
    public static final int MIN_PEOPLE = 20;

    private static final FaceAligner ALIGNER =
            FaceAligner.builder().size(160, 200).colour(true).build();

    private AverageFaces() {}

    /**
     * Averages one photo per person, for each label that has at least {@value #MIN_PEOPLE} people. People are
     * distinguished as in {@link Extraction#features()}.
     *
     * @param faces the extracted faces, whose photos are read again
     * @param batch the executor and progress listener
     * @return a 160x200 RGB image for each label
     */
    public static SortedMap<String, Image> of(Extraction faces, Batch batch) {
        List<Sample> samples = faces.groupedByPerson().features().samples();
        Map<String, Map<String, Integer>> firstIndexByLabelAndPerson = new TreeMap<>();
        for (int i = 0; i < samples.size(); i++) {
            firstIndexByLabelAndPerson
                    .computeIfAbsent(samples.get(i).label(), unused -> new TreeMap<>())
                    .putIfAbsent(samples.get(i).person(), i);
        }
        firstIndexByLabelAndPerson.values().removeIf(people -> people.size() < MIN_PEOPLE);
        SortedMap<String, Image> averages = new TreeMap<>();
        batch.run(
                "Averaging faces",
                firstIndexByLabelAndPerson.entrySet(),
                entry -> computeMeanImage(faces, entry.getValue().values()),
                outcome -> averages.put(outcome.item().getKey(), outcome.value()));
        return averages;
    }

    private static Image computeMeanImage(Extraction faces, Collection<Integer> faceIndices) throws PhotoException {
        long[] sums = new long[3 * ALIGNER.width() * ALIGNER.height()];
        for (int faceIndex : faceIndices) {
            LabelledPhoto photo = faces.photos().get(faceIndex);
            byte[] pixels =
                    ALIGNER.align(Photo.read(photo.file()), faces.eyes(photo)).pixels();
            Arrays.setAll(sums, i -> sums[i] + Byte.toUnsignedLong(pixels[i]));
        }
        byte[] mean = new byte[sums.length];
        for (int i = 0; i < mean.length; i++) {
            mean[i] = (byte) Math.round((double) sums[i] / faceIndices.size());
        }
        return Image.rgb(ALIGNER.width(), ALIGNER.height(), mean);
    }
}
