package dev.mien.applications.internal.geo;

import dev.mien.core.image.Face;
import dev.mien.features.FacePipeline;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Photo;
import java.util.List;

/** Detects the faces in a photo, or treats the whole photo as one face if it is cropped. */
final class FaceLocator {
    private final FacePipeline pipeline;
    private final boolean cropped;

    FaceLocator(FaceDetector detector, boolean cropped) {
        this.pipeline = FacePipeline.builder()
                .detector(detector)
                .aligner(RawDescriptors.TEXTURE_ALIGNER)
                .extractor(RawDescriptors.HOG)
                .build();
        this.cropped = cropped;
    }

    List<Face> locateFaces(Photo photo) {
        return cropped ? List.of(pipeline.cropped(photo)) : pipeline.detect(photo);
    }
}
