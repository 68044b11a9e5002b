package dev.mien.core.internal;

import java.util.Locale;

/**
 * Argument checks that throw {@link IllegalArgumentException} with the parameter name, the value and the
 * allowed range.
 */
public final class Preconditions {
    private Preconditions() {}

    /** Returns {@code value} if it is at least {@code minimum}. */
    public static int checkAtLeast(String name, int value, int minimum) {
        checkArgument(value >= minimum, "%s is %d, but must be at least %d", name, value, minimum);
        return value;
    }

    /** Returns {@code value} if it is in [{@code minimum}, {@code maximum}]. */
    public static int checkInRange(String name, int value, int minimum, int maximum) {
        checkArgument(
                value >= minimum && value <= maximum, "%s is %d, but must be %d to %d", name, value, minimum, maximum);
        return value;
    }

    /** Returns {@code value} if it is in [{@code minimum}, {@code maximum}]; rejects NaN. */
    public static double checkInRange(String name, double value, double minimum, double maximum) {
        checkArgument(
                value >= minimum && value <= maximum, "%s is %s, but must be %s to %s", name, value, minimum, maximum);
        return value;
    }

    /** Returns {@code value} if it is positive and finite. */
    public static double checkPositive(String name, double value) {
        checkArgument(
                value > 0 && Double.isFinite(value), "%s is %s, but must be a finite number above 0", name, value);
        return value;
    }

    /** Returns {@code value} if it is finite. */
    public static double checkFinite(String name, double value) {
        checkArgument(Double.isFinite(value), "%s is %s, but must be finite", name, value);
        return value;
    }

    /** Returns {@code values} if all elements are finite. */
    public static float[] checkFinite(String name, float[] values) {
        for (float value : values) {
            if (!Float.isFinite(value)) {
                checkFinite(name, value);
            }
        }
        return values;
    }

    /** Throws an {@link IllegalArgumentException} with the formatted message unless the condition holds. */
    @SuppressWarnings("AnnotateFormatMethod") // @FormatMethod would add a transitive dependency.
    public static void checkArgument(boolean condition, String format, Object... arguments) {
        if (!condition) {
            throw new IllegalArgumentException(String.format(Locale.ROOT, format, arguments));
        }
    }
}
