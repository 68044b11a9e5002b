package dev.mien.applications.attribute;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.report.EvaluationReport;
import java.util.function.Supplier;

/** The result of {@link AttributeTrainer#train}: a classifier and its evaluation. */
public final class TrainedAttribute extends Trained<FaceClassifier, EvaluationReport> {
    TrainedAttribute(FaceClassifier model, Extraction faces, Supplier<EvaluationReport> evaluator) {
        super(model, faces, evaluator);
    }
}
