package dev.mien.benchmarks.attributes;

import dev.mien.applications.quality.QualityCalibration;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.core.FeatureVector;
import java.util.List;
import java.util.Locale;

/** Fits the recognizability of the bundled face network. */
final class QualityCalibrationFit {
    private QualityCalibrationFit() {}

    /** Fits on the unaltered faces, and reports the fraction of each condition that is below the threshold. */
    static QualityCalibration fit(List<Observation<FeatureVector>> faces, BenchmarkResults results) {
        QualityCalibration calibration = QualityCalibration.fit(selectFeatures(faces, PhotoCondition.UNALTERED));
        results.addNote("Quality: " + calibration);
        for (PhotoCondition condition : PhotoCondition.values()) {
            selectFeatures(faces, condition).stream()
                    .mapToInt(features -> calibration.computeRecognizability(features) < 0.5 ? 1 : 0)
                    .average()
                    .ifPresent(rate -> results.addNote(
                            String.format(Locale.ROOT, "  %s: low recognizability in %.3f", condition, rate)));
        }
        return calibration;
    }

    private static List<FeatureVector> selectFeatures(
            List<Observation<FeatureVector>> faces, PhotoCondition condition) {
        return faces.stream()
                .filter(face -> face.condition() == condition)
                .map(Observation::output)
                .toList();
    }
}
