package dev.mien.applications.geo.chance;

/**
 * The result of a permutation test.
 *
 * @param p the p-value, in (0, 1]: the probability of a statistic at least this large if faces and locations were
 *     independent
 * @param faces the sample size of the test
 */
public record Chance(double p, int faces) {
    /** The largest significant p-value. It is strict because a report contains about a dozen tests. */
    public static final double SIGNIFICANCE_LEVEL = 0.01;

    /** {@return whether the pattern is significant, that is, {@code p <= SIGNIFICANCE_LEVEL}} */
    public boolean isExceeded() {
        return p <= SIGNIFICANCE_LEVEL;
    }
}
