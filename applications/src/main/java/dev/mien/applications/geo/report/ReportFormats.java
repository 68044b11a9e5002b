package dev.mien.applications.geo.report;

import dev.mien.applications.geo.chance.Chance;
import dev.mien.applications.internal.dataset.NumberParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Formats numbers and names for the HTML report, independently of the default locale. */
final class ReportFormats {
    private ReportFormats() {}

    static String formatCount(Number count) {
        return String.format(Locale.ROOT, "%,d", Math.round(count.doubleValue()));
    }

    static String formatFaceCount(Number count) {
        return formatCount(count) + " faces";
    }

    /** Formats a count with a noun whose plural ends in "s". */
    static String formatQuantity(int count, String singularNoun) {
        return formatCount(count) + " " + singularNoun + (count == 1 ? "" : "s");
    }

    /** Formats with three significant digits, or one decimal from 100 up. Trailing zeros are kept to align a column. */
    static String formatAligned(double value) {
        return round(value).toPlainString();
    }

    static String formatNumber(double value) {
        return round(value).stripTrailingZeros().toPlainString();
    }

    private static BigDecimal round(double value) {
        BigDecimal exact = BigDecimal.valueOf(value);
        return Math.abs(value) >= 100 ? exact.setScale(1, RoundingMode.HALF_EVEN) : exact.round(new MathContext(3));
    }

    static String formatSigned(double value) {
        return (value > 0 ? "+" : "") + formatNumber(value).replace('-', '−');
    }

    static String formatPercent(double fraction) {
        return formatNumber(100 * fraction) + "%";
    }

    static String formatWholePercent(double fraction) {
        return Math.round(100 * fraction) + "%";
    }

    static String formatDegrees(double degrees) {
        return NumberParser.format(degrees) + "°";
    }

    /** Replaces the underscores of a column name with spaces. */
    static String formatColumnName(String column) {
        return column.replace('_', ' ');
    }

    static String formatPValue(Chance chance) {
        return "p = "
                + BigDecimal.valueOf(chance.p())
                        .round(new MathContext(2))
                        .stripTrailingZeros()
                        .toPlainString();
    }
}
