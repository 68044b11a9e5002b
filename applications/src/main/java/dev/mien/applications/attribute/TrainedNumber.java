package dev.mien.applications.attribute;

import dev.mien.applications.FaceRegressor;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.report.NumberReport;
import java.util.function.Supplier;

/** The result of {@link AttributeTrainer#trainNumber}: a regressor and its evaluation. */
public final class TrainedNumber extends Trained<FaceRegressor, NumberReport> {
    TrainedNumber(FaceRegressor model, Extraction faces, Supplier<NumberReport> evaluator) {
        super(model, faces, evaluator);
    }
}
