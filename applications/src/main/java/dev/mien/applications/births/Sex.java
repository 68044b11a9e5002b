package dev.mien.applications.births;

import java.util.Locale;

/** The two sexes that birth statistics record. */
public enum Sex {
    /** Recorded as F. */
    FEMALE,
    /** Recorded as M. */
    MALE;

    /** Returns the row index in an array that is indexed by sex. */
    int rowIndex() {
        return this == FEMALE ? 0 : 1;
    }

    /** {@return the corresponding label of the bundled gender model} */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
