package dev.mien.classifiers.sparse;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.Prior;
import dev.mien.core.FeatureVector;
import dev.mien.core.Ranking;
import dev.mien.core.batch.Batch;
import dev.mien.core.store.Codecs;
import java.util.List;

/**
 * A classifier that represents a query as a sparse linear combination of gallery faces and predicts the label that
 * reconstructs it best. Labels can be enrolled and removed without retraining, and impostors can be rejected as
 * unknown (open-set identification). The built-in implementations are immutable and thread-safe.
 *
 * <p><b>The model stores its entire gallery</b>, in memory and in the model file: the pixels of every face for
 * {@link Alsr}, and every feature vector for {@link Src}. Protect it like the source photos.
 *
 * <pre>{@code
 * SparseRepClassifier model = SparseRepClassifier.alsr(90, 110).build().train(gallery)
 *         .rejectingStrangers(0.05, Batch.onAllCores());
 * Optional<String> identity = model.enrol("Dana", danasFaces).examine(face).answer();
 * }</pre>
 */
public interface SparseRepClassifier extends Classifier {
    /** {@return a trainer of {@link Src} with the default settings, which accepts any features} */
    static SrcTrainer src() {
        return new SrcTrainer(Solver.l1(), 0);
    }

    /**
     * Creates a builder of {@link Alsr} trainers. The features must be grayscale pixels in row-major order.
     *
     * @param width the width of the aligned faces in pixels, in [12, 2048]
     * @param height the height of the aligned faces in pixels, in [12, 2048]
     * @return a builder with the default settings
     * @throws IllegalArgumentException if a dimension is out of range
     */
    static AlsrTrainer.Builder alsr(int width, int height) {
        return new AlsrTrainer.Builder(width, height);
    }

    /** {@return the codecs of all built-in types, which are {@link Codecs#installed()}} */
    static Codecs codecs() {
        return Codecs.installed();
    }

    /**
     * Classifies a face and reports the contribution of each label.
     *
     * @param features the features of the query face
     * @return the ranking, the contributions and their sparsity concentration index
     * @throws IllegalArgumentException if {@code features} is not in this model's feature space
     */
    Examination examine(FeatureVector features);

    @Override
    default Ranking rank(FeatureVector features) {
        return examine(features).ranking();
    }

    @Override
    default Prior prior() {
        return Prior.EQUAL;
    }

    /**
     * Adds faces to the gallery without retraining. If rejection is enabled, the copy keeps the false-accept rate: it
     * fits its threshold again when it first classifies a face or is saved, on that thread. Call
     * {@code rejectingStrangers} on the copy to fit it at once, on an executor.
     *
     * @param label a new or existing non-blank label
     * @param faces the features of at least one face
     * @return a copy of this model that includes {@code faces}
     * @throws IllegalArgumentException if {@code label} is blank, {@code faces} is empty, or a face is not in this
     *     model's feature space
     */
    SparseRepClassifier enrol(String label, List<FeatureVector> faces);

    /**
     * Removes a label and all its faces from the gallery without retraining. The copy keeps the false-accept rate, as
     * with {@link #enrol}. If too few labels or faces remain to simulate impostors, every face is unknown.
     *
     * @param label a label of this model
     * @return a copy of this model without {@code label}
     * @throws IllegalArgumentException if {@code label} is not in the gallery, or fewer than two labels would remain
     */
    SparseRepClassifier without(String label);

    /**
     * Enables open-set rejection by thresholding the {@linkplain Examination#concentration() sparsity concentration
     * index}. As an extension of the papers, impostors are simulated by coding gallery faces without the faces of their
     * own label.
     *
     * @param falseAcceptRate the target fraction of impostors that are not rejected as unknown, in (0, 1)
     * @param batch the executor and progress listener
     * @return a copy of this model with the fitted threshold
     * @throws IllegalArgumentException if {@code falseAcceptRate} is out of range or unattainable, or the gallery has
     *     fewer than three labels or fewer than {@code 1 / falseAcceptRate - 1} faces
     */
    SparseRepClassifier rejectingStrangers(double falseAcceptRate, Batch batch);

    /**
     * Enables open-set rejection like {@link #rejectingStrangers(double, Batch)}, with the threshold fitted on real
     * impostors. <b>The model stores their features</b>, without labels, to fit the threshold again when the gallery
     * changes.
     *
     * @param falseAcceptRate the target fraction of impostors that are not rejected as unknown, in (0, 1)
     * @param impostors at least {@code 1 / falseAcceptRate - 1} faces of people who are not in the gallery
     * @param batch the executor and progress listener
     * @return a copy of this model with the fitted threshold
     * @throws IllegalArgumentException if {@code falseAcceptRate} is out of range or unattainable, or there are too few
     *     impostors
     */
    SparseRepClassifier rejectingStrangers(double falseAcceptRate, List<FeatureVector> impostors, Batch batch);
}
