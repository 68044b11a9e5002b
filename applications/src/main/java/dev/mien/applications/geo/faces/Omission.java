package dev.mien.applications.geo.faces;

/** The reason why a photo or a face is excluded from an analysis. */
public enum Omission {
    /** The CSV row has no file name, or repeats that of an earlier row. */
    INVALID_ROW("rows with a missing or duplicate file name"),
    /** The file is missing or cannot be decoded. */
    UNREADABLE("unreadable photos"),
    /** Neither the CSV row nor the EXIF data has coordinates. */
    NO_POSITION("photos without coordinates"),
    /** The latitude is outside [-90, 90], or the longitude is outside [-180, 180]. */
    OUT_OF_RANGE("photos with out-of-range coordinates"),
    /** The coordinates are (0, 0), which indicates a missing GPS fix. */
    ZERO_POSITION("photos at (0, 0), without a GPS fix"),
    /** The detector found no face. */
    NO_FACE("photos without a detected face"),
    /** The eye distance is 10 pixels or less. */
    TOO_SMALL("faces below the minimum size"),
    /** The detection confidence is 0.6 or less. */
    UNSURE("faces detected with low confidence"),
    /** The yaw exceeds the filter's threshold. */
    NON_FRONTAL("non-frontal faces"),
    /** The filter's SVM rejected the face. */
    OUTLIER("faces rejected by the filter's SVM"),
    /** Another face has the same person id, matches by the identity embedding, or is a near-duplicate image. */
    DUPLICATE("duplicates of a person or an image");

    private final String description;

    Omission(String description) {
        this.description = description;
    }

    /** {@return a plural noun phrase for the omitted items, such as "unreadable photos"} */
    public String description() {
        return description;
    }
}
