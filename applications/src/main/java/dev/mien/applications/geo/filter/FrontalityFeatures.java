package dev.mien.applications.geo.filter;

import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Point;
import dev.mien.core.math.Kernels;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.photo.Photo;
import java.awt.geom.Line2D;
import java.util.List;

/** The inputs of the filter's SVM: the yaw, and the image gradients of a small aligned crop. */
final class FrontalityFeatures {
    private static final int CROP_SIZE = 24;
    private static final FaceAligner ALIGNER = FaceAligner.builder()
            .size(CROP_SIZE, CROP_SIZE)
            .eyeSpan(0.42)
            .eyeLevel(0.3)
            .build();

    final double yaw;
    /** L2-normalized. Each gradient is scaled to the square root of its magnitude, so that no strong edge dominates. */
    final float[] gradients = new float[2 * (CROP_SIZE - 2) * (CROP_SIZE - 2)];

    FrontalityFeatures(Photo photo, Eyes eyes, double yaw) {
        this.yaw = yaw;
        float[] luminance = ALIGNER.align(photo, eyes).luminance();
        double squaredNorm = 0;
        for (int y = 1, next = 0; y < CROP_SIZE - 1; y++) {
            for (int x = 1; x < CROP_SIZE - 1; x++) {
                float dx = luminance[y * CROP_SIZE + x + 1] - luminance[y * CROP_SIZE + x - 1];
                float dy = luminance[(y + 1) * CROP_SIZE + x] - luminance[(y - 1) * CROP_SIZE + x];
                double magnitude = Math.sqrt(dx * dx + dy * dy);
                float scale = magnitude > 0 ? (float) (1 / Math.sqrt(magnitude)) : 0;
                gradients[next++] = dx * scale;
                gradients[next++] = dy * scale;
                squaredNorm += magnitude;
            }
        }
        Kernels.get()
                .scaleAndCap(
                        gradients, 0, gradients.length, squaredNorm > 0 ? (float) (1 / Math.sqrt(squaredNorm)) : 0, 1);
    }

    static FrontalityFeatures of(Photo photo, Face face) {
        return new FrontalityFeatures(photo, face.eyes(), estimateYaw(face));
    }

    /** Estimates yaw as the distance of the nose from the eye-mouth midline, in eye distances; 0 without landmarks. */
    static double estimateYaw(Face face) {
        return face.landmarks()
                .map(points -> {
                    Point eyeMidpoint =
                            Point.mean(List.of(face.eyes().left(), face.eyes().right()));
                    Point mouthMidpoint = Point.mean(List.of(points.leftMouth(), points.rightMouth()));
                    return Line2D.ptLineDist(
                                    eyeMidpoint.x(),
                                    eyeMidpoint.y(),
                                    mouthMidpoint.x(),
                                    mouthMidpoint.y(),
                                    points.nose().x(),
                                    points.nose().y())
                            / face.eyes().distance();
                })
                .filter(Double::isFinite)
                .orElse(0.0);
    }
}
