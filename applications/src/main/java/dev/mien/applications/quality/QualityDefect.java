package dev.mien.applications.quality;

import java.util.Locale;

/** A reason to reject the image of a face. Each constant gives its threshold. */
public enum QualityDefect {
    /** The {@linkplain FaceQuality#sharpness() sharpness} is below 0.21. */
    BLURRED,
    /**
     * The 95th percentile of the face's luminance is below 0.25. The highlights are tested, because the mean depends
     * more on skin tone.
     */
    UNDEREXPOSED,
    /** More than 25% of the face has a luminance of at least 0.97. */
    OVEREXPOSED,
    /** The {@linkplain FaceQuality#resolution() resolution} is below 20 pixels between the eyes. */
    LOW_RESOLUTION,
    /** The {@linkplain FaceQuality#truncation() truncation} is above 0.1. */
    TRUNCATED,
    /** The yaw or the pitch exceeds 30 degrees. Roll is no defect, because alignment removes it. */
    NOT_FRONTAL,
    /**
     * The {@linkplain FaceQuality#recognizability() recognizability} is below 0.5. If this is the only defect, the
     * face may be occluded, as by a mask or sunglasses.
     */
    LOW_RECOGNIZABILITY;

    /** {@return the name in lower case with spaces, such as "low resolution"} */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
