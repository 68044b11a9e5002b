package dev.mien.applications.report;

import dev.mien.applications.dataset.LabelledPhoto;

/** Formats the paths of photos for the predictions CSV file. */
final class PhotoNames {
    private PhotoNames() {}

    /** Returns the path as listed in the dataset, so that the output can be joined with the label file. */
    static String getListedName(LabelledPhoto photo) {
        return photo.columns().getOrDefault("file", photo.file().toString());
    }
}
