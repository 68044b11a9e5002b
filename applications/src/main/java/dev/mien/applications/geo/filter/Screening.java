package dev.mien.applications.geo.filter;

/** The decision of a {@link FrontalFilter}: acceptance, or the first criterion that the face fails. */
public enum Screening {
    /** The face passes all criteria. */
    ACCEPTED,
    /** The eye distance is 10 pixels or less. */
    TOO_SMALL,
    /** The detection confidence is 0.6 or less. */
    LOW_CONFIDENCE,
    /** The nose is more than 0.2 eye distances from the eye-mouth midline. */
    NON_FRONTAL,
    /** The SVM classifies the face as misaligned or non-frontal. */
    OUTLIER
}
