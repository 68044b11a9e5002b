package dev.mien.applications.internal.geo;

import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.geo.filter.FrontalFilter;
import dev.mien.core.batch.Batch;
import dev.mien.core.batch.Outcome;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Point;
import dev.mien.core.internal.Seeds;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Photo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Trains a {@link FrontalFilter} on unlabeled photos, with perturbed detections as negative examples. */
public final class FrontalFilterTrainer {
    private final FaceLocator locator;
    private final long seed;

    /** Creates a trainer that uses the {@code cropped} and {@code seed} options. */
    public FrontalFilterTrainer(FaceDetector detector, GeoOptions options) {
        this.locator = new FaceLocator(detector, options.cropped());
        this.seed = options.seed();
    }

    /**
     * Trains on the first {@link GeoOptions#FILTER_TRAINING_PHOTO_COUNT} photos, skipping unreadable ones. Falls back
     * to {@link FrontalFilter#thresholds()} if they yield too few examples.
     */
    @SuppressWarnings("StreamToIterable") // Batch iterates over its items once.
    public <T> FrontalFilter train(Iterable<T> photos, Batch.Step<T, Photo> reader, Batch batch) {
        List<FrontalFilter.Example> examples = new ArrayList<>();
        AtomicInteger nextIndex = new AtomicInteger();
        Stream<Map.Entry<Integer, T>> trainingPhotos = StreamSupport.stream(photos.spliterator(), false)
                .limit(GeoOptions.FILTER_TRAINING_PHOTO_COUNT)
                .map(photo -> Map.entry(nextIndex.getAndIncrement(), photo));
        batch.<Map.Entry<Integer, T>, List<FrontalFilter.Example>>run(
                "Training the filter",
                trainingPhotos::iterator,
                indexed -> createExamples(indexed.getKey(), reader.apply(indexed.getValue())),
                outcome -> {
                    if (!(outcome instanceof Outcome.Failure<?, ?> failure
                            && FaceDataset.isPhotoError(failure.cause()))) {
                        examples.addAll(outcome.value());
                    }
                });
        return FrontalFilter.canTrain(examples) ? FrontalFilter.train(examples, seed) : FrontalFilter.thresholds();
    }

    private List<FrontalFilter.Example> createExamples(int photoIndex, Photo photo) {
        return locator.locateFaces(photo).stream()
                .flatMap(face -> {
                    long faceSeed = Seeds.derive(seed, Integer.toString(photoIndex), toSeedKey(face.eyes()));
                    return FrontalFilter.Example.from(photo, face, faceSeed).stream();
                })
                .toList();
    }

    /** Returns the key that derives a face's seed. Changing its format changes every seeded filter. */
    public static String toSeedKey(Eyes eyes) {
        return "Eyes[left=" + toSeedKey(eyes.left()) + ", right=" + toSeedKey(eyes.right()) + "]";
    }

    private static String toSeedKey(Point point) {
        return "Point[x=" + point.x() + ", y=" + point.y() + "]";
    }
}
