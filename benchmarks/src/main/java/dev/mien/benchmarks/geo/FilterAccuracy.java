package dev.mien.benchmarks.geo;

import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.geo.filter.FrontalFilter;
import dev.mien.applications.geo.filter.Screening;
import dev.mien.applications.internal.geo.FrontalFilterTrainer;
import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.core.batch.Batch;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Similarity;
import dev.mien.core.internal.Seeds;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Measures the frontal filter's acceptance rate by MTFL pose, by UTKFace group, and for misaligned faces. */
public final class FilterAccuracy {
    private static final int TRAINING_PHOTO_COUNT = 400;
    private static final int UTK_PHOTO_COUNT = 3000;
    /** The downward translation of a misaligned face's landmarks, in eye distances. */
    private static final double MISALIGNMENT = 0.5;

    private record ScreenedFace(String group, Screening screening, Screening misaligned) {}

    private FilterAccuracy() {}

    /** Trains a filter per dataset without labels, as the extractor does, and tests it on held-out photos. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        FacePipeline pipeline = Pretrained.pipeline();
        List<LabelledPhoto> mtfl = inputs.loadDataset("mtfl", "pose")
                .filter(photo -> "test".equals(photo.columns().get("split")))
                .photos();
        measureFilter(
                "mtfl_",
                mtfl,
                (photo, labeled) -> pipeline.detectAround(photo, labeled.eyes().orElseThrow()),
                inputs.createBatch(),
                results);
        List<LabelledPhoto> utk =
                inputs.loadDataset("utkface", "group").photos().subList(0, UTK_PHOTO_COUNT);
        measureFilter(
                "utkface_group_",
                utk,
                (photo, labeled) -> Optional.of(pipeline.cropped(photo)),
                inputs.createBatch(),
                results);
    }

    private static void measureFilter(
            String prefix,
            List<LabelledPhoto> allPhotos,
            BiFunction<Photo, LabelledPhoto, Optional<Face>> locator,
            Batch batch,
            BenchmarkResults results) {
        List<LabelledPhoto> photos = new ArrayList<>(allPhotos);
        Collections.shuffle(photos, new Random(0));
        FrontalFilter filter = FrontalFilter.train(
                batch
                        .map("Training", photos.subList(0, TRAINING_PHOTO_COUNT), labeled -> {
                            Photo photo = Photo.read(labeled.file());
                            return locator.apply(photo, labeled)
                                    .map(face -> FrontalFilter.Example.from(
                                            photo, face, Seeds.derive(0, FrontalFilterTrainer.toSeedKey(face.eyes()))))
                                    .orElse(List.of());
                        })
                        .stream()
                        .flatMap(List::stream)
                        .toList(),
                0);
        List<ScreenedFace> screened = batch
                .map("Filtering", photos.subList(TRAINING_PHOTO_COUNT, photos.size()), labeled -> {
                    Photo photo = Photo.read(labeled.file());
                    return locator.apply(photo, labeled)
                            .map(face -> new ScreenedFace(
                                    labeled.label()
                                            .replaceFirst("(left|right)_", "")
                                            .replaceFirst("left|right", "turned"),
                                    filter.screenFace(photo, face),
                                    filter.screenFace(photo, misalign(face))));
                })
                .stream()
                .flatMap(Optional::stream)
                .toList();
        screened.stream()
                .collect(Collectors.groupingBy(ScreenedFace::group, TreeMap::new, Collectors.toList()))
                .forEach((group, faces) -> results.add(
                        prefix + group,
                        computeFraction(faces, face -> face.screening == Screening.ACCEPTED),
                        String.format(
                                Locale.ROOT,
                                "acceptance rate of %d faces; the SVM rejects %.3f",
                                faces.size(),
                                computeFraction(faces, face -> face.screening == Screening.OUTLIER))));
        results.add(
                prefix + "misplaced",
                computeFraction(
                        screened.stream()
                                .filter(face -> face.screening == Screening.ACCEPTED)
                                .toList(),
                        face -> face.misaligned == Screening.ACCEPTED),
                "acceptance rate after translating the landmarks down by half an eye distance");
    }

    private static Face misalign(Face face) {
        Similarity translation =
                new Similarity(1, 0, 0, MISALIGNMENT * face.eyes().distance());
        return new Face(
                face.box(),
                new Eyes(
                        translation.apply(face.eyes().left()),
                        translation.apply(face.eyes().right())),
                face.confidence(),
                face.landmarks().map(points -> Landmarks.of(translation.apply(points.points()))));
    }

    private static double computeFraction(List<ScreenedFace> faces, Predicate<ScreenedFace> predicate) {
        return (double) faces.stream().filter(predicate).count() / faces.size();
    }
}
