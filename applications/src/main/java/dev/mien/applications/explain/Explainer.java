package dev.mien.applications.explain;

import dev.mien.applications.FaceClassifier;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.LinearClassifier;
import dev.mien.classifiers.Sample;
import dev.mien.core.FeatureVector;
import dev.mien.core.Ranking;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.FacePipeline;
import dev.mien.features.extract.Trace;
import dev.mien.features.photo.Photo;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Attributes a linear model's prediction to the pixels of the aligned face. The attribution of a feature is its weight
 * times its difference from a baseline, and is distributed over the pixels that produced the feature. A neural
 * network's features are attributed {@linkplain Trace#addByOcclusion by occlusion}, where the baseline determines only
 * the total. Immutable and thread-safe.
 *
 * <pre>{@code
 * HeatMap map = Explainer.of(model).explain(photo, face, "glasses");
 * map.picture().writePng(Path.of("why.png"));
 * }</pre>
 */
public final class Explainer {
    private final FacePipeline pipeline;
    private final LinearClassifier classifier;
    private final Baseline baseline;

    private Explainer(FacePipeline pipeline, LinearClassifier classifier, Baseline baseline) {
        this.pipeline = pipeline;
        this.classifier = classifier;
        this.baseline = baseline;
    }

    /**
     * Creates an explainer that requires no reference faces. Its baseline replaces each channel of the face's own
     * features by its mean, which keeps the amount of texture and removes its pattern.
     *
     * @param model the model to explain
     * @return the explainer
     * @throws IllegalArgumentException if the classifier is not a {@link LinearClassifier}, or the extractor cannot
     *     trace its features to pixels
     */
    public static Explainer of(FaceClassifier model) {
        if (!(model.classifier() instanceof LinearClassifier linear)) {
            throw new IllegalArgumentException(
                    "Only a linear model, such as one-against-all or a pairwise ranker, can be explained; got "
                            + model.classifier().getClass().getSimpleName()
                            + ". For ALSR, render its patch votes instead");
        }
        requireTraceable(model.pipeline());
        return new Explainer(model.pipeline(), linear, Baseline.ofChannelMeans());
    }

    /** Traces a blank face, so that an unsupported extractor is rejected before the first photo of a batch. */
    private static void requireTraceable(FacePipeline pipeline) {
        Photo blank = Photo.of(Image.gray(64, 64, new byte[64 * 64]));
        Image face = pipeline.aligner().align(blank, new Eyes(new Point(24, 28), new Point(40, 28)));
        try {
            float[] zeros = new float[pipeline.space().length()];
            Trace.of(pipeline.extractor(), face, zeros, zeros);
        } catch (UnsupportedOperationException e) {
            throw new IllegalArgumentException("This model cannot be explained. " + e.getMessage(), e);
        }
    }

    /**
     * Returns a copy whose baseline is the class-balanced mean of reference faces, so that a heat map shows how a face
     * differs from the average face.
     *
     * @param faces the reference faces, such as the training set; every label has the same weight
     * @return the copy
     * @throws IllegalArgumentException if {@code faces} is in another feature space than the model
     */
    public Explainer against(LabelledFeatures faces) {
        Map<String, List<FeatureVector>> byLabel = faces.samples().stream()
                .collect(Collectors.groupingBy(
                        Sample::label, TreeMap::new, Collectors.mapping(Sample::features, Collectors.toList())));
        return new Explainer(pipeline, classifier, Baseline.ofGroupMeans(classifier.space(), byLabel.values()));
    }

    /**
     * Returns a copy whose baseline is the unweighted mean of reference faces. With one reference face, a heat map
     * shows why the two predictions differ.
     *
     * @param faces the feature vectors of at least one face
     * @return the copy
     * @throws IllegalArgumentException if {@code faces} is empty, or in another feature space than the model
     */
    public Explainer against(List<FeatureVector> faces) {
        Preconditions.checkAtLeast("faces.size()", faces.size(), 1);
        return new Explainer(pipeline, classifier, Baseline.ofGroupMeans(classifier.space(), List.of(faces)));
    }

    /**
     * Explains the face's most probable label, on the calling thread.
     *
     * @param photo the photo that contains the face
     * @param face the face to explain
     * @return the attribution of each pixel of the aligned face
     */
    public HeatMap explain(Photo photo, Face face) {
        return explain(photo, face, ranking -> ranking.best().label());
    }

    /**
     * Explains the score of a given label, on the calling thread.
     *
     * @param photo the photo that contains the face
     * @param face the face to explain
     * @param label one of the model's labels
     * @return the attribution of each pixel of the aligned face
     * @throws IllegalArgumentException if the model does not have {@code label}
     */
    public HeatMap explain(Photo photo, Face face, String label) {
        List<String> labels = classifier.labels();
        Preconditions.checkArgument(
                labels.contains(label), "The model has no label \"%s\"; expected one of %s", label, labels);
        return explain(photo, face, ranking -> label);
    }

    private HeatMap explain(Photo photo, Face face, Function<Ranking, String> labelSelector) {
        Image aligned = pipeline.align(photo, face);
        FeatureVector features = pipeline.features(aligned);
        Ranking ranking = classifier.rank(features);
        String label = labelSelector.apply(ranking);
        float[] weights = classifier.weights(label);
        float[] baselineValues = baseline.getValues(features);
        float[] attributions = features.toArray();
        for (int i = 0; i < attributions.length; i++) {
            attributions[i] = weights[i] * (attributions[i] - baselineValues[i]);
        }
        return new HeatMap(
                label,
                ranking.probability(label),
                aligned,
                Trace.of(pipeline.extractor(), aligned, attributions, weights));
    }
}
