package dev.mien.applications.sparse;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.classifiers.sparse.Alsr;
import dev.mien.classifiers.sparse.Examination;
import dev.mien.classifiers.sparse.SparseRepClassifier;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.photo.Photo;
import java.util.Comparator;
import java.util.List;

/**
 * A sparse representation classifier and its pipeline, with enrollment from photos. Instances are immutable: each
 * modification returns a copy. <b>An ALSR model stores the gallery's pixels</b> and an SRC model stores its feature
 * vectors, both in memory and in the model file. Enrollment and removal {@linkplain SparseRepClassifier#enrol keep the
 * false-accept rate} of open-set rejection.
 *
 * <pre>{@code
 * FaceGallery gallery = FaceGallery.of(FaceClassifier.load(file));
 * gallery.enrol("Dana", List.of(Photo.read(dana))).without("Chris").model().save(file);
 * }</pre>
 */
public final class FaceGallery {
    private final FaceClassifier model;
    private final SparseRepClassifier classifier;

    private FaceGallery(FaceClassifier model, SparseRepClassifier classifier) {
        this.model = model;
        this.classifier = classifier;
    }

    /**
     * Creates a gallery view of a model.
     *
     * @param model a model whose classifier is a {@link SparseRepClassifier}
     * @return the gallery
     * @throws IllegalArgumentException if the model has another type of classifier
     */
    public static FaceGallery of(FaceClassifier model) {
        if (!(model.classifier() instanceof SparseRepClassifier sparse)) {
            throw new IllegalArgumentException("model has no gallery: its classifier is "
                    + model.classifier().getClass().getSimpleName()
                    + "; expected a SparseRepClassifier. Train the model with ALSR or SRC");
        }
        return new FaceGallery(model, sparse);
    }

    /** {@return the model with this gallery's faces, for saving or classifying photos} */
    public FaceClassifier model() {
        return model;
    }

    /**
     * Enrolls the face in each photo.
     *
     * @param label a new or existing label; it matches an existing label that differs only in case, whitespace or
     *     Unicode normalization form
     * @param photos at least one photo, each with exactly one face
     * @return a copy of this gallery that includes the faces
     * @throws IllegalArgumentException if {@code label} is blank, {@code photos} is empty, or the number of faces
     *     detected in a photo is not 1
     */
    public FaceGallery enrol(String label, List<Photo> photos) {
        return withClassifier(classifier.enrol(
                resolveLabel(label),
                photos.stream().map(this::extractSingleFace).toList()));
    }

    /**
     * Enrolls one face of a photo.
     *
     * @param label a new or existing label, matched as in {@link #enrol(String, List)}
     * @param photo the photo
     * @param face the face in {@code photo} to enroll
     * @return a copy of this gallery that includes the face
     * @throws IllegalArgumentException if {@code label} is blank
     */
    public FaceGallery enrol(String label, Photo photo, Face face) {
        return withClassifier(
                classifier.enrol(resolveLabel(label), List.of(model.pipeline().features(photo, face))));
    }

    /**
     * Removes a label and all its faces.
     *
     * @param label an existing label, matched as in {@link #enrol(String, List)}
     * @return a copy of this gallery without {@code label}
     * @throws IllegalArgumentException if {@code label} is not in the gallery, or fewer than two labels would remain
     */
    public FaceGallery without(String label) {
        return withClassifier(classifier.without(resolveLabel(label)));
    }

    /**
     * Enables {@linkplain SparseRepClassifier#rejectingStrangers(double, Batch) open-set rejection}.
     *
     * @param falseAcceptRate the target fraction of impostors that are not rejected as unknown, in (0, 1)
     * @param batch the executor and progress listener
     * @return a copy of this gallery with the fitted threshold
     * @throws IllegalArgumentException if {@code falseAcceptRate} is out of range or unattainable, or the gallery has
     *     fewer than three labels or fewer than {@code 1 / falseAcceptRate - 1} faces
     */
    public FaceGallery rejectingStrangers(double falseAcceptRate, Batch batch) {
        return withClassifier(classifier.rejectingStrangers(falseAcceptRate, batch));
    }

    /**
     * Classifies a face and reports the contribution of each label.
     *
     * @param photo the photo
     * @param face the query face in {@code photo}
     * @return the ranking, the contributions and their sparsity concentration index
     */
    public Examination examine(Photo photo, Face face) {
        return classifier.examine(model.pipeline().features(photo, face));
    }

    /**
     * Computes the ALSR patch votes of a face.
     *
     * @param photo the photo
     * @param face the query face in {@code photo}
     * @return the votes and their visualization on the aligned face
     * @throws IllegalArgumentException if the classifier is not {@link Alsr}
     */
    public VotePicture votes(Photo photo, Face face) {
        if (!(classifier instanceof Alsr alsr)) {
            throw new IllegalArgumentException("Patch votes require an Alsr classifier; got "
                    + classifier.getClass().getSimpleName() + ". For SRC, call examine");
        }
        Image aligned = model.pipeline().align(photo, face);
        return new VotePicture(aligned, alsr.votes(model.pipeline().features(aligned)));
    }

    @Override
    public String toString() {
        return "FaceGallery[" + classifier + "]";
    }

    private FeatureVector extractSingleFace(Photo photo) {
        List<Face> faces = model.pipeline().detect(photo);
        Preconditions.checkArgument(
                faces.size() == 1,
                "%s shows %d faces; expected exactly 1. Crop the photo, or specify the face to enroll",
                photo.name(),
                faces.size());
        return model.pipeline().features(photo, faces.get(0));
    }

    private String resolveLabel(String label) {
        return classifier.labels().stream()
                .filter(existing -> LabelNormalizer.toKey(existing).equals(LabelNormalizer.toKey(label)))
                .min(Comparator.comparing(existing -> !existing.equals(label)))
                .orElse(label);
    }

    private FaceGallery withClassifier(SparseRepClassifier updated) {
        return new FaceGallery(FaceClassifier.of(model.pipeline(), updated).unsureBelow(model.unsureBelow()), updated);
    }
}
