/** Datasets of labeled photos, and feature extraction. Start at {@link dev.mien.applications.dataset.FaceDataset}. */
@NullMarked
package dev.mien.applications.dataset;

import org.jspecify.annotations.NullMarked;
