package dev.mien.features.locate;

import dev.mien.core.image.Landmarks;
import dev.mien.features.photo.Photo;

/**
 * A training sample for {@link LocatorTrainer}.
 *
 * @param photo a photo that contains a face
 * @param landmarks the annotated landmarks of that face, in pixels of the photo as displayed
 */
public record LandmarkedPhoto(Photo photo, Landmarks landmarks) {}
