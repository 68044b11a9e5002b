package dev.mien.core;

/**
 * A closed interval, such as a confidence or prediction interval.
 *
 * @param low the lower bound, inclusive
 * @param high the upper bound, inclusive
 */
public record Interval(double low, double high) {
    /**
     * Tests a value for membership.
     *
     * @param value the value to test
     * @return whether {@code low <= value <= high}
     */
    public boolean contains(double value) {
        return value >= low && value <= high;
    }

    /**
     * Returns the width.
     *
     * @return {@code high - low}
     */
    public double width() {
        return high - low;
    }
}
