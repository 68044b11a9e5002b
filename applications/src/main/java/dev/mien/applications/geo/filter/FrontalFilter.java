package dev.mien.applications.geo.filter;

import dev.mien.classifiers.svm.BinaryProblem;
import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.classifiers.svm.LinearSvm;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.math.KMeans;
import dev.mien.core.math.Kernels;
import dev.mien.core.store.Codec;
import dev.mien.features.photo.Photo;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The face filter of the geo-facial paper. It accepts a confident, frontal detection with an eye distance above 10
 * pixels, unless a linear SVM on its yaw and its gradient correlations with reference faces rejects it. Immutable.
 *
 * <p>The paper trains the SVM on 100 manually labeled faces, which {@link Example#of} supports. Unlike in the paper,
 * yaw is estimated from five landmarks, the references are k-means centroids of positive examples, and
 * {@link Example#from} requires no labels. The SVM rejects a face only beyond its margin, so that atypical but valid
 * faces are accepted.
 */
public final class FrontalFilter {
    /** A labeled training example. It does not retain the photo. */
    public static final class Example {
        private final FrontalityFeatures features;
        private final boolean positive;

        private Example(FrontalityFeatures features, boolean positive) {
            this.features = features;
            this.positive = positive;
        }

        /**
         * Creates a manually labeled example.
         *
         * @param photo the photo that contains the face
         * @param face the detection
         * @param positive whether the filter should accept the face
         * @return the example
         */
        public static Example of(Photo photo, Face face, boolean positive) {
            return new Example(FrontalityFeatures.of(photo, face), positive);
        }

        /**
         * Derives self-supervised examples from a detection.
         *
         * @param photo the photo that contains the face
         * @param face the detection
         * @param seed the seed of the perturbation
         * @return for a face that passes the thresholds, itself as a positive and a copy with perturbed eye positions
         *     as a negative; for a face with over twice the maximum yaw, itself as a negative; otherwise no example
         */
        public static List<Example> from(Photo photo, Face face, long seed) {
            Screening screening = applyThresholds(face);
            if (screening != Screening.ACCEPTED) {
                return screening == Screening.NON_FRONTAL && FrontalityFeatures.estimateYaw(face) > 2 * MAX_YAW
                        ? List.of(of(photo, face, false))
                        : List.of();
            }
            Random random = new Random(seed);
            Eyes eyes = face.eyes();
            Point midpoint = Point.mean(List.of(eyes.left(), eyes.right()));
            double angle = random.nextDouble(2 * Math.PI);
            double shift = eyes.distance() * random.nextDouble(0.25, 0.75);
            Point shiftedMidpoint =
                    new Point(midpoint.x() + shift * Math.cos(angle), midpoint.y() + shift * Math.sin(angle));
            Similarity perturbation = Similarity.around(
                    midpoint, shiftedMidpoint, Math.exp(random.nextDouble(-0.4, 0.4)), random.nextDouble(-0.5, 0.5));
            Eyes misaligned = new Eyes(perturbation.apply(eyes.left()), perturbation.apply(eyes.right()));
            return List.of(
                    of(photo, face, true),
                    new Example(
                            new FrontalityFeatures(photo, misaligned, FrontalityFeatures.estimateYaw(face)), false));
        }
    }

    /** The model file codec. It requires {@link Hyperplane#CODEC} in the same registry. */
    public static final Codec<FrontalFilter> CODEC = Codec.of(
                    "frontal-filter",
                    FrontalFilter.class,
                    (filter, out) -> out.rows("references", filter.references)
                            .parts("svm", Stream.ofNullable(filter.svm).toList()),
                    in -> new FrontalFilter(
                            in.rows("references"),
                            in.parts("svm", Hyperplane.class).stream()
                                    .findFirst()
                                    .orElse(null)))
            .holdingFaces();

    private static final int MIN_EXAMPLES_PER_CLASS = 20;
    private static final double MIN_EYE_DISTANCE = 10;
    private static final double MIN_CONFIDENCE = 0.6;
    private static final double MAX_YAW = 0.2;
    private static final int REFERENCE_COUNT = 4;
    private static final int MAX_KMEANS_ITERATIONS = 20;
    /** The SVM's margin. Rejecting the valid faces inside it would affect demographic groups unequally. */
    private static final double REJECTION_MARGIN = 1;
    /** Scales correlations and yaws, which vary by a few tenths, to the magnitude that suits an SVM cost of 1. */
    private static final float FEATURE_SCALE = 5;

    private static final FeatureSpace SPACE = FeatureSpace.of("frontal-filter", 1, 1 + REFERENCE_COUNT);

    private final float[][] references;
    private final @Nullable Hyperplane svm;

    private FrontalFilter(float[][] references, @Nullable Hyperplane svm) {
        this.references = references;
        this.svm = svm;
    }

    /** {@return a filter that applies only the size, confidence and yaw thresholds, without an SVM} */
    public static FrontalFilter thresholds() {
        return new FrontalFilter(new float[0][], null);
    }

    /**
     * Checks the precondition of {@link #train}.
     *
     * @param examples the training examples
     * @return whether there are at least 20 distinct positive and 20 negative examples
     */
    public static boolean canTrain(List<Example> examples) {
        return findDistinctPositives(examples).size() >= MIN_EXAMPLES_PER_CLASS
                && countNegatives(examples) >= MIN_EXAMPLES_PER_CLASS;
    }

    /**
     * Trains a filter: the references on half of the positive examples, and the SVM on all other examples.
     *
     * @param examples the training examples
     * @param seed the seed of k-means and of the SVM solver
     * @return the trained filter
     * @throws IllegalArgumentException if {@link #canTrain} is false for {@code examples}
     */
    public static FrontalFilter train(List<Example> examples, long seed) {
        List<Example> positives = findDistinctPositives(examples);
        Preconditions.checkArgument(
                canTrain(examples),
                "examples has %d distinct positives and %d negatives; expected at least %d of each",
                positives.size(),
                countNegatives(examples),
                MIN_EXAMPLES_PER_CLASS);
        float[][] references = KMeans.computeCentroids(
                positives.subList(0, positives.size() / 2).stream()
                        .map(example -> example.features.gradients)
                        .toArray(float[][]::new),
                REFERENCE_COUNT,
                MAX_KMEANS_ITERATIONS,
                seed,
                Batch.serial());
        BinaryProblem problem = BinaryProblem.of(Stream.concat(
                        positives.stream().skip(positives.size() / 2),
                        examples.stream().filter(example -> !example.positive))
                .map(example -> new BinaryProblem.Example(
                        toFeatureVector(example.features, references), example.positive, 1, 0))
                .toList());
        return new FrontalFilter(references, LinearSvm.withCost(1).intercept(1).fit(problem.balanced(), seed));
    }

    private static long countNegatives(List<Example> examples) {
        return examples.stream().filter(example -> !example.positive).count();
    }

    private static List<Example> findDistinctPositives(List<Example> examples) {
        Set<Integer> hashes = new HashSet<>();
        return examples.stream()
                .filter(example -> example.positive && hashes.add(Arrays.hashCode(example.features.gradients)))
                .toList();
    }

    /**
     * Applies the filter to one face.
     *
     * @param photo the photo that contains the face
     * @param face the detection
     * @return {@link Screening#ACCEPTED}, or the first criterion that the face fails
     */
    public Screening screenFace(Photo photo, Face face) {
        Screening screening = applyThresholds(face);
        boolean isOutlier = screening == Screening.ACCEPTED
                && svm != null
                && svm.score(toFeatureVector(FrontalityFeatures.of(photo, face), references)
                                .values())
                        < -REJECTION_MARGIN;
        return isOutlier ? Screening.OUTLIER : screening;
    }

    @Override
    public String toString() {
        return svm == null ? "FrontalFilter[thresholds]" : "FrontalFilter[thresholds, SVM]";
    }

    private static Screening applyThresholds(Face face) {
        if (face.eyes().distance() <= MIN_EYE_DISTANCE) {
            return Screening.TOO_SMALL;
        }
        if (face.confidence() <= MIN_CONFIDENCE) {
            return Screening.LOW_CONFIDENCE;
        }
        return FrontalityFeatures.estimateYaw(face) > MAX_YAW ? Screening.NON_FRONTAL : Screening.ACCEPTED;
    }

    private static FeatureVector toFeatureVector(FrontalityFeatures features, float[][] references) {
        float[] values = new float[SPACE.length()];
        float[] squaredNorms = Kernels.get().computeSquaredNorms(references);
        for (int k = 0; k < REFERENCE_COUNT; k++) {
            float product = Kernels.get().dot(features.gradients, 0, references[k], 0, references[k].length);
            values[k] = squaredNorms[k] > 0 ? FEATURE_SCALE * product / (float) Math.sqrt(squaredNorms[k]) : 0;
        }
        values[REFERENCE_COUNT] = FEATURE_SCALE * (float) features.yaw;
        return FeatureVector.of(SPACE, values);
    }
}
