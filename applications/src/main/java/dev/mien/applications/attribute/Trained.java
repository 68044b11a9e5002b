package dev.mien.applications.attribute;

import dev.mien.applications.FaceModel;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.report.Report;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A trained model with its lazily computed evaluation. It retains the features of the training faces, so keep only the
 * {@link #model()} in long-lived references.
 *
 * @param <M> the model type
 * @param <R> the report type
 */
public abstract sealed class Trained<M extends FaceModel, R extends Report> permits TrainedAttribute, TrainedNumber {
    private final M model;
    private final Extraction faces;
    private final Supplier<R> evaluator;
    private @Nullable R evaluation;

    Trained(M model, Extraction faces, Supplier<R> evaluator) {
        this.model = model;
        this.faces = faces;
        this.evaluator = evaluator;
    }

    /** {@return the model trained on all the faces, with its pipeline} */
    public M model() {
        return model;
    }

    /** {@return the training photos with their features, and the skipped photos} */
    public Extraction faces() {
        return faces;
    }

    /**
     * Evaluates the training procedure on held-out people. The first call runs a nested cross-validation, which selects
     * the hyperparameters within each fold and takes about four times as long as training.
     *
     * @return the report, which later calls return again
     */
    public synchronized R evaluation() {
        if (evaluation == null) {
            evaluation = evaluator.get();
        }
        return evaluation;
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + "[model=" + model + ", faces=" + faces + "]";
    }
}
