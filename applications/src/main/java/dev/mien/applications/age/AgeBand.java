package dev.mien.applications.age;

import dev.mien.applications.internal.dataset.NumberParser;
import dev.mien.classifiers.Attribute;
import java.util.Arrays;

/** The age bands of the Images of Groups dataset (Gallagher and Chen, 2009), which the implemented papers use. */
public enum AgeBand {
    /** 0 to 2 years. */
    BABY(0, 2),
    /** 3 to 7 years. */
    YOUNG_CHILD(3, 7),
    /** 8 to 12 years. */
    CHILD(8, 12),
    /** 13 to 19 years. */
    TEENAGER(13, 19),
    /** 20 to 36 years. */
    YOUNG_ADULT(20, 36),
    /** 37 to 65 years. */
    ADULT(37, 65),
    /** 66 years and over. */
    SENIOR(66, Integer.MAX_VALUE);

    private final int first;
    private final int last;

    AgeBand(int first, int last) {
        this.first = first;
        this.last = last;
    }

    /**
     * Returns the band that contains an age.
     *
     * @param years the age, which is rounded down to completed years
     * @return the band
     */
    public static AgeBand of(double years) {
        return Arrays.stream(values())
                .filter(band -> Math.floor(years) <= band.last)
                .findFirst()
                .orElse(SENIOR);
    }

    /**
     * Converts an attribute of ages to an attribute of age bands. A non-numeric value has no band.
     *
     * @param years an attribute whose values are ages in years
     * @return an attribute whose name has the suffix {@code " band"}
     */
    public static Attribute of(Attribute years) {
        return years.map(
                years.name() + " band",
                text -> NumberParser.parse(text).stream()
                        .mapToObj(age -> of(age).toString())
                        .findFirst()
                        .orElse(""));
    }

    /** {@return the minimum age in years, inclusive} */
    public int first() {
        return first;
    }

    /** {@return the maximum age in years, inclusive, or {@link Integer#MAX_VALUE} for {@link #SENIOR}} */
    public int last() {
        return last;
    }

    /** Returns the range as text, such as "13 to 19". */
    @Override
    public String toString() {
        return first + (this == SENIOR ? " and over" : " to " + last);
    }
}
