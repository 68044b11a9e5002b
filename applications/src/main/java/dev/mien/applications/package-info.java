/**
 * Models that operate on photos. A {@link dev.mien.applications.FaceModel} combines a trained model with its feature
 * pipeline, and {@link dev.mien.applications.FaceAnalyzer} runs several of them on every face in a photo.
 */
@NullMarked
package dev.mien.applications;

import org.jspecify.annotations.NullMarked;
