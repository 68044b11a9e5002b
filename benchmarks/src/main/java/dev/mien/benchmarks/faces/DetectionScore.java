package dev.mien.benchmarks.faces;

import dev.mien.benchmarks.faces.DetectionDatasets.Row;
import dev.mien.core.batch.Batch;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Photo;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The metrics of a detector on an annotated data set, as fractions of all its photos.
 *
 * @param detectionRate the fraction with a box that contains both annotated eyes and is 1.5 to 5 interocular distances
 *     wide; a profile face may have any width
 * @param eyeAccuracy the fraction with such a box and a maximum eye error of at most 0.1 interocular distances
 */
record DetectionScore(double detectionRate, double eyeAccuracy) {
    static DetectionScore of(FaceDetector detector, List<Row> rows, Batch batch) {
        List<Optional<Double>> errors = batch.map(
                "Detecting faces",
                rows,
                row -> detector.detect(Photo.read(row.file())).stream()
                        .filter(face -> matchesGroundTruth(face.box(), row))
                        .max(Comparator.comparingDouble(Face::confidence))
                        .map(face -> computeEyeError(face.eyes(), row.eyes())));
        return new DetectionScore(
                (double) errors.stream().flatMap(Optional::stream).count() / rows.size(),
                (double) errors.stream()
                                .flatMap(Optional::stream)
                                .filter(error -> error <= 0.1)
                                .count()
                        / rows.size());
    }

    private static boolean matchesGroundTruth(Box box, Row row) {
        Eyes eyes = row.eyes();
        double relativeWidth = box.width() / eyes.distance();
        return box.contains(eyes.left())
                && box.contains(eyes.right())
                && (row.isProfile() || (relativeWidth >= 1.5 && relativeWidth <= 5));
    }

    static double computeEyeError(Eyes detected, Eyes groundTruth) {
        return Math.max(
                        detected.left().distanceTo(groundTruth.left()),
                        detected.right().distanceTo(groundTruth.right()))
                / groundTruth.distance();
    }
}
