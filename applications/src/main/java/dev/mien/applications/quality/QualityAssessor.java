package dev.mien.applications.quality;

import dev.mien.core.FeatureVector;
import dev.mien.core.image.Face;
import dev.mien.core.internal.Preconditions;
import dev.mien.features.FacePipeline;
import dev.mien.features.neural.FaceNetwork;
import dev.mien.features.photo.Photo;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Computes the {@link FaceQuality} of a face. {@code Pretrained.qualityAssessor()} has the bundled network and
 * calibration. Immutable and thread-safe.
 */
public final class QualityAssessor implements AutoCloseable {
    private static final double HIGHLIGHT_QUANTILE = 0.95;
    private static final double MIN_RECOGNIZABILITY = 0.5;

    private static final Penalty SHARPNESS_PENALTY = new Penalty(0.21, 0);
    private static final Penalty HIGHLIGHT_PENALTY = new Penalty(0.25, 0);
    private static final Penalty SATURATION_PENALTY = new Penalty(0.25, 1);
    private static final Penalty RESOLUTION_PENALTY = new Penalty(20, 0);
    private static final Penalty TRUNCATION_PENALTY = new Penalty(0.1, 0.7);
    private static final Penalty POSE_PENALTY = new Penalty(30, 120);

    /** A factor of the score that falls linearly from 1 at {@code threshold} to 0 at {@code limit}. */
    private record Penalty(double threshold, double limit) {
        double computeFactor(double measure) {
            return Math.max(0, Math.min(1, (measure - limit) / (threshold - limit)));
        }
    }

    private final FacePipeline pipeline;
    private final QualityCalibration calibration;

    private QualityAssessor(FacePipeline pipeline, QualityCalibration calibration) {
        this.pipeline = pipeline;
        this.calibration = calibration;
    }

    /**
     * Combines a calibration with the pipeline that it was fitted on.
     *
     * @param pipeline a pipeline whose extractor is a {@link FaceNetwork}
     * @param calibration the calibration of the network's identity norm
     * @return the assessor
     * @throws IllegalArgumentException if the two have different feature spaces
     */
    public static QualityAssessor of(FacePipeline pipeline, QualityCalibration calibration) {
        Preconditions.checkArgument(
                pipeline.space().equals(calibration.space()),
                "The calibration was fitted on features from another pipeline: expected feature space %s, got %s",
                calibration.space(),
                pipeline.space());
        return new QualityAssessor(pipeline, calibration);
    }

    /** {@return the pipeline that detects faces and runs the face network} */
    public FacePipeline pipeline() {
        return pipeline;
    }

    /** {@return the calibration of the recognizability} */
    public QualityCalibration calibration() {
        return calibration;
    }

    /**
     * Assesses a face, with one forward pass of the network.
     *
     * @param photo the photo that contains the face
     * @param face the face, in pixel coordinates of {@code photo}
     * @return the quality
     */
    public FaceQuality assess(Photo photo, Face face) {
        return assess(photo, face, pipeline.features(photo, face));
    }

    /**
     * Assesses a face whose features are already extracted, without running the network.
     *
     * @param photo the photo that contains the face
     * @param face the face, in pixel coordinates of {@code photo}
     * @param features the features of {@code face} from {@link #pipeline()}
     * @return the quality
     * @throws IllegalArgumentException if {@code features} is from another pipeline
     */
    public FaceQuality assess(Photo photo, Face face, FeatureVector features) {
        double recognizability = calibration.computeRecognizability(features);
        FaceGeometry geometry = FaceGeometry.of(face);
        LuminancePatch patch = new LuminancePatch(photo, geometry);
        double sharpness = patch.computeSharpness();
        double resolution = geometry.toPhoto().scale();
        double truncation = geometry.computeTruncation(photo.width(), photo.height());

        Map<QualityDefect, Double> factors = new EnumMap<>(QualityDefect.class);
        factors.put(QualityDefect.BLURRED, SHARPNESS_PENALTY.computeFactor(sharpness));
        factors.put(
                QualityDefect.UNDEREXPOSED, HIGHLIGHT_PENALTY.computeFactor(patch.computeQuantile(HIGHLIGHT_QUANTILE)));
        factors.put(QualityDefect.OVEREXPOSED, SATURATION_PENALTY.computeFactor(patch.computeSaturatedFraction()));
        factors.put(QualityDefect.LOW_RESOLUTION, RESOLUTION_PENALTY.computeFactor(resolution));
        factors.put(QualityDefect.TRUNCATED, TRUNCATION_PENALTY.computeFactor(truncation));
        factors.put(QualityDefect.NOT_FRONTAL, POSE_PENALTY.computeFactor(geometry.computeOutOfPlaneAngle()));
        double score = factors.values().stream().reduce(recognizability, (product, factor) -> product * factor);

        List<QualityDefect> defects = new ArrayList<>();
        factors.forEach((defect, factor) -> {
            if (factor < 1) {
                defects.add(defect);
            }
        });
        if (recognizability < MIN_RECOGNIZABILITY) {
            defects.add(QualityDefect.LOW_RECOGNIZABILITY);
        }
        return new FaceQuality(
                score,
                recognizability,
                sharpness,
                patch.computeMean(),
                resolution,
                truncation,
                geometry.pose(),
                defects);
    }

    /** Releases the pipeline's native memory. */
    @Override
    public void close() {
        pipeline.close();
    }

    @Override
    public String toString() {
        return "QualityAssessor[calibration=" + calibration + "]";
    }
}
