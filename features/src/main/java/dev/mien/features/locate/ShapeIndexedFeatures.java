package dev.mien.features.locate;

import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.features.photo.Photo;
import java.util.Arrays;

/** The input of a stage: the shape's residual from the mean shape, a face patch, and a patch at each landmark. */
record ShapeIndexedFeatures(PatchDescriptorExtractor facePatch, PatchDescriptorExtractor landmarkPatch) {
    /** Returns features with a face patch only. The span is in frame units. */
    static ShapeIndexedFeatures of(int faceCells, double faceSpan) {
        return new ShapeIndexedFeatures(
                new PatchDescriptorExtractor(faceCells, faceSpan), PatchDescriptorExtractor.NONE);
    }

    /** Returns features with a face patch and landmark patches. The spans are in frame units. */
    static ShapeIndexedFeatures of(int faceCells, double faceSpan, int landmarkCells, double landmarkSpan) {
        return new ShapeIndexedFeatures(
                new PatchDescriptorExtractor(faceCells, faceSpan),
                new PatchDescriptorExtractor(landmarkCells, landmarkSpan));
    }

    int length() {
        return facePatch.length() + Landmarks.COUNT * landmarkPatch.length() + LandmarkShape.COORDINATE_COUNT;
    }

    float[] extract(Photo photo, LandmarkShape shape) {
        float[] values =
                Arrays.copyOf(LandmarkShape.ofMeanShape(shape.frame()).computeOffsetsTo(shape.points()), length());
        int offset = LandmarkShape.COORDINATE_COUNT;
        for (int i = 0; i < offset; i++) {
            values[i] *= 0.3f;
        }
        facePatch.extract(photo, shape.frame(), shape.center(), values, offset);
        offset += facePatch.length();
        for (Point point : shape.points()) {
            landmarkPatch.extract(photo, shape.frame(), point, values, offset);
            offset += landmarkPatch.length();
        }
        return values;
    }
}
