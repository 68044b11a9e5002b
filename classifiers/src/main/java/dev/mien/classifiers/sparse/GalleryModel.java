package dev.mien.classifiers.sparse;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.calibration.Calibration;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.Seeds;
import dev.mien.core.store.Provenance;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The base class of SRC and ALSR. It implements enrollment, probability calibration and open-set rejection.
 *
 * @param <M> the concrete model type
 */
abstract class GalleryModel<M extends SparseRepClassifier> implements SparseRepClassifier {
    static final IntPredicate ALL_FACES = face -> true;

    private static final Logger LOG = LoggerFactory.getLogger(GalleryModel.class);

    private static final int MAX_CALIBRATION_PROBES = 100;

    final Gallery gallery;
    private final GalleryState state;

    private final Object fitLock = new Object();
    private @Nullable GalleryState fittedState;

    GalleryModel(GalleryState state) {
        this.state = state;
        this.gallery = state.gallery();
    }

    /** Returns the state with a valid threshold. Fitting is deferred, so that a series of changes requires one fit. */
    final GalleryState getFittedState() {
        if (state.sciThreshold().isPresent()) {
            return state;
        }
        synchronized (fitLock) {
            if (fittedState == null) {
                double falseAcceptRate = state.findFalseAcceptRate().orElseThrow();
                fittedState =
                        state.withSciThreshold(refitThreshold(falseAcceptRate), falseAcceptRate, state.impostors());
            }
            return fittedState;
        }
    }

    /** Removing a person must not fail, so a gallery that is too small for the rate rejects every face instead. */
    private double refitThreshold(double falseAcceptRate) {
        if (!ThresholdFitter.isAttainable(gallery, falseAcceptRate, state.impostors())) {
            LOG.warn(
                    "A gallery of {} labels and {} faces cannot keep falseAcceptRate {}, so every face is unknown."
                            + " Enroll more faces, or call rejectingStrangers with real impostors",
                    gallery.labels().size(),
                    gallery.size(),
                    falseAcceptRate);
            return 1;
        }
        return new ThresholdFitter(gallery, falseAcceptRate, state.impostors())
                .fitThreshold(this::computeScores, Batch.serial());
    }

    /** Returns the state for a copy that codes faces differently. */
    final GalleryState createStaleState() {
        return state.withStaleThreshold();
    }

    /** Codes {@code face} over the gallery faces whose indices are accepted by {@code faceFilter}. */
    abstract ClassScores computeScores(short[] face, IntPredicate faceFilter);

    /** Returns a model with the same coding settings and {@code newState}, whose gallery may differ. */
    abstract M withState(GalleryState newState);

    @Override
    public FeatureSpace space() {
        return gallery.space();
    }

    @Override
    public List<String> labels() {
        return gallery.labels();
    }

    @Override
    public Provenance provenance() {
        return state.provenance();
    }

    @Override
    public Examination examine(FeatureVector features) {
        return getFittedState().toExamination(computeScores(gallery.encode(features), ALL_FACES));
    }

    @Override
    public M enrol(String label, List<FeatureVector> faces) {
        return withState(state.withGallery(gallery.withFaces(label, faces)));
    }

    @Override
    public M without(String label) {
        return withState(state.withGallery(gallery.withoutLabel(label)));
    }

    @Override
    public M rejectingStrangers(double falseAcceptRate, Batch batch) {
        return fitSciThreshold(falseAcceptRate, List.of(), batch);
    }

    @Override
    public M rejectingStrangers(double falseAcceptRate, List<FeatureVector> impostors, Batch batch) {
        Preconditions.checkAtLeast("impostors.size()", impostors.size(), 1);
        return fitSciThreshold(
                falseAcceptRate, impostors.stream().map(gallery::encode).toList(), batch);
    }

    static double checkFalseAcceptRate(double falseAcceptRate) {
        Preconditions.checkArgument(
                falseAcceptRate > 0 && falseAcceptRate < 1,
                "falseAcceptRate must be in (0, 1); got %s",
                falseAcceptRate);
        return falseAcceptRate;
    }

    private M fitSciThreshold(double falseAcceptRate, List<short[]> impostors, Batch batch) {
        double threshold =
                new ThresholdFitter(gallery, falseAcceptRate, impostors).fitThreshold(this::computeScores, batch);
        Preconditions.checkArgument(
                threshold < 1,
                "the fraction of impostors with SCI = 1 is too large for falseAcceptRate %s, so every face would be"
                        + " rejected. Use more atoms, or increase falseAcceptRate",
                falseAcceptRate);
        return withState(state.withSciThreshold(threshold, falseAcceptRate, impostors));
    }

    /**
     * Fits the logit scale on held-out probes from {@code data}, the training set of the gallery. The scale is
     * unchanged if there is no probe or no probe receives a vote.
     */
    M calibrate(LabelledFeatures data, long seed, Batch batch) {
        List<Probe> probes =
                Probe.sampleProbes(data, gallery, MAX_CALIBRATION_PROBES, Seeds.derive(seed, "calibration"));
        if (probes.isEmpty()) {
            return withState(state);
        }
        float[][] scores = batch.map("Calibrating", probes, this::scoreProbe).toArray(float[][]::new);
        int[] labelIndices = probes.stream().mapToInt(Probe::labelIndex).toArray();
        double logitScale = Calibration.fitScale(scores, labelIndices);
        return withState(logitScale > 0 ? state.withLogitScale(logitScale) : state);
    }

    private float[] scoreProbe(Probe probe) {
        double[] doubleScores = computeScores(gallery.getFace(probe.faceIndex()), probe.faceFilter())
                .scores();
        float[] scores = new float[doubleScores.length];
        for (int label = 0; label < scores.length; label++) {
            scores[label] = (float) doubleScores[label];
        }
        return scores;
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + "[labelCount=" + labels().size() + ", faceCount=" + gallery.size()
                + ", featureCount=" + space().length() + "]";
    }
}
