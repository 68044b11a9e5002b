package dev.mien.applications.internal.dataset;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses numbers that have a decimal point or a decimal comma. */
public final class NumberParser {
    private static final Pattern NUMBER_PATTERN =
            Pattern.compile("[-+]?(\\d{1,31}([.,]\\d{0,50})?|[.,]\\d{1,50})([eE][-+]?\\d{1,3})?");
    private static final Pattern GROUPED_NUMBER_PATTERN =
            Pattern.compile("[-+]?[1-9]\\d{0,2}([ ,.']\\d{3}){1,9}([.,]\\d+)?");
    private static final double MAX_MAGNITUDE = 1e30;
    private static final int MAX_CATEGORY_COUNT = 10;

    private NumberParser() {}

    /** Parses {@code text}; empty unless it is a number whose magnitude is 0 or in [1e-30, 1e30]. */
    public static OptionalDouble parse(String text) {
        String normalized = LabelNormalizer.foldWidth(text).replace('\u2212', '-');
        return Stream.of(normalized)
                .filter(NUMBER_PATTERN.asMatchPredicate())
                .mapToDouble(number -> Double.parseDouble(number.replace(',', '.')))
                .filter(number ->
                        number == 0 || (Math.abs(number) <= MAX_MAGNITUDE && Math.abs(number) >= 1 / MAX_MAGNITUDE))
                .findFirst();
    }

    /** Tests whether most labels are numbers, with more than ten distinct values and no zero-padded codes. */
    public static boolean isNumericColumn(List<String> labels) {
        List<String> numbers = labels.stream()
                .filter(label -> parse(label).isPresent()
                        || GROUPED_NUMBER_PATTERN.matcher(label).matches())
                .toList();
        return 2 * numbers.size() > labels.size()
                && numbers.stream().distinct().count() > MAX_CATEGORY_COUNT
                && numbers.stream().noneMatch(number -> number.matches("0\\d+"));
    }

    /**
     * Finds a label that may contain a thousands separator: "1 250"; "1,250", unless another label shows that the comma
     * is a decimal separator; or likewise "1.250", if other labels are in the hundreds or have decimal commas.
     */
    public static Optional<String> findGroupedNumber(List<String> labels) {
        List<String> numbers =
                labels.stream().filter(label -> parse(label).isPresent()).toList();
        boolean pointMayGroupDigits = numbers.stream().anyMatch(number -> number.matches(".*,.*|\\D?\\d{3,}"));
        return labels.stream()
                .filter(label -> GROUPED_NUMBER_PATTERN.matcher(label).matches()
                        && parse(label).isEmpty())
                .findFirst()
                .or(() -> findAmbiguousSeparator(numbers, ","))
                .or(() -> findAmbiguousSeparator(numbers, ".").filter(unused -> pointMayGroupDigits));
    }

    private static Optional<String> findAmbiguousSeparator(List<String> numbers, String separator) {
        List<String> withSeparator =
                numbers.stream().filter(number -> number.contains(separator)).toList();
        return withSeparator.stream()
                .findFirst()
                .filter(unused -> withSeparator.stream().allMatch(GROUPED_NUMBER_PATTERN.asMatchPredicate()));
    }

    /** Formats without an exponent or trailing zeros: 31.0 as "31". */
    public static String format(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
