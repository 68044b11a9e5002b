package dev.mien.applications.collect;

import dev.mien.applications.births.FirstNames;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.applications.internal.dataset.MissingValues;
import dev.mien.core.batch.Batch;
import dev.mien.core.batch.Outcome;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Photo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds a weakly labeled dataset from photo tags, as in Chen, Gallagher and Girod: a photo with exactly one face and
 * exactly one first name among its tags probably shows a person with that name. Immutable: each option returns a copy.
 */
public final class NameCollector {
    private final FaceDetector detector;
    private final Map<String, String> namesByKey;
    private final List<String> celebrities;

    private NameCollector(FaceDetector detector, Map<String, String> namesByKey, List<String> celebrities) {
        this.detector = detector;
        this.namesByKey = namesByKey;
        this.celebrities = celebrities;
    }

    /**
     * Creates a collector.
     *
     * @param names the first names to collect; tags are matched ignoring case and diacritics
     * @param detector the face detector
     * @return the collector
     */
    public static NameCollector of(Collection<String> names, FaceDetector detector) {
        return new NameCollector(
                detector,
                names.stream()
                        .collect(Collectors.toMap(FirstNames::normalizeName, name -> name, (first, second) -> first)),
                List.of());
    }

    /**
     * Returns a copy that rejects photos tagged with a celebrity's name, either as one tag or as one tag per word.
     *
     * @param fullNames the full names of the celebrities
     * @return the copy
     */
    public NameCollector withoutCelebrities(Collection<String> fullNames) {
        return new NameCollector(
                detector,
                namesByKey,
                fullNames.stream()
                        .filter(name -> !FirstNames.normalizeName(name).isEmpty())
                        .toList());
    }

    /**
     * Applies the {@linkplain Harvest.Rule rules}. Only photos that pass the tag rules are read.
     *
     * @param photos the candidate photos
     * @param batch the executor and progress listener
     * @return the accepted and the rejected photos
     */
    public Harvest collect(List<TaggedPhoto> photos, Batch batch) {
        Map<Harvest.Rule, List<Path>> dropped = new EnumMap<>(Harvest.Rule.class);
        BiConsumer<Harvest.Rule, TaggedPhoto> drop = (rule, photo) ->
                dropped.computeIfAbsent(rule, unused -> new ArrayList<>()).add(photo.file());
        List<Set<String>> celebrityTagSets = celebrities.stream()
                .flatMap(name ->
                        Stream.of(Set.of(FirstNames.normalizeName(name)), normalizeTags(Stream.of(name.split("\\s+")))))
                .toList();
        List<TaggedPhoto> candidates = new ArrayList<>();
        photos.forEach(photo -> findViolatedTagRule(photo, celebrityTagSets)
                .ifPresentOrElse(rule -> drop.accept(rule, photo), () -> candidates.add(photo)));
        List<LabelledPhoto> accepted = new ArrayList<>();
        Set<List<String>> seenOwnerNames = new HashSet<>();
        batch.run("Finding faces", candidates, photo -> detector.detect(Photo.read(photo.file())), outcome -> {
            TaggedPhoto photo = outcome.item();
            String name = findTaggedNames(photo).get(0);
            if (outcome instanceof Outcome.Failure<?, ?> failure && FaceDataset.isPhotoError(failure.cause())) {
                drop.accept(Harvest.Rule.UNREADABLE, photo);
            } else if (outcome.value().size() != 1) {
                drop.accept(outcome.value().isEmpty() ? Harvest.Rule.NO_FACE : Harvest.Rule.SEVERAL_FACES, photo);
            } else if (!MissingValues.isMissing(photo.owner())
                    && !seenOwnerNames.add(List.of(LabelNormalizer.toKey(photo.owner()), name))) {
                drop.accept(Harvest.Rule.SAME_OWNER, photo);
            } else {
                accepted.add(LabelledPhoto.of(photo.file(), name)
                        .withEyes(outcome.value().get(0).eyes()));
            }
        });
        return new Harvest(FaceDataset.of(accepted), dropped);
    }

    private Optional<Harvest.Rule> findViolatedTagRule(TaggedPhoto photo, List<Set<String>> celebrityTagSets) {
        int nameCount = findTaggedNames(photo).size();
        if (nameCount != 1) {
            return Optional.of(nameCount == 0 ? Harvest.Rule.NO_NAME : Harvest.Rule.SEVERAL_NAMES);
        }
        Set<String> tags = normalizeTags(photo.tags().stream());
        return Optional.of(Harvest.Rule.CELEBRITY)
                .filter(rule -> celebrityTagSets.stream().anyMatch(tags::containsAll));
    }

    private List<String> findTaggedNames(TaggedPhoto photo) {
        return normalizeTags(photo.tags().stream()).stream()
                .map(namesByKey::get)
                .filter(Objects::nonNull)
                .toList();
    }

    private static Set<String> normalizeTags(Stream<String> texts) {
        return texts.map(FirstNames::normalizeName)
                .filter(key -> !key.isEmpty())
                .collect(Collectors.toSet());
    }
}
