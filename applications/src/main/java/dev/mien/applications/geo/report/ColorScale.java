package dev.mien.applications.geo.report;

import dev.mien.core.internal.XmlEscaper;
import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Maps values to colors, with palettes that are safe for common color vision deficiencies. Immutable. */
final class ColorScale {
    /** ColorBrewer's RdBu, from blue to red. */
    private static final int[] DIVERGING = {
        0x2166ac, 0x4393c3, 0x92c5de, 0xd1e5f0, 0xf7f7f7, 0xfddbc7, 0xf4a582, 0xd6604d, 0xb2182b
    };
    /** ColorBrewer's YlGnBu. */
    private static final int[] SEQUENTIAL = {
        0xffffd9, 0xedf8b1, 0xc7e9b4, 0x7fcdbb, 0x41b6c4, 0x1d91c0, 0x225ea8, 0x253494, 0x081d58
    };
    /** The Okabe-Ito palette, with gray instead of black. */
    private static final int[] CATEGORIES = {
        0x56b4e9, 0xe69f00, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7, 0x999999
    };

    private static final int TICK_COUNT = 5;

    private final int[] stops;
    private final double low;
    private final double high;
    private final boolean logarithmic;
    private final DoubleFunction<String> formatter;

    private ColorScale(int[] stops, double low, double high, boolean logarithmic, DoubleFunction<String> formatter) {
        this.stops = stops;
        this.low = low;
        this.high = high;
        this.logarithmic = logarithmic;
        this.formatter = formatter;
    }

    /**
     * Creates a blue-white-red scale, centered on {@code midpoint}, whose rounded range covers {@code maxDeviation}.
     */
    static ColorScale diverging(double midpoint, double maxDeviation, DoubleFunction<String> formatter) {
        double halfRange = 2 * roundUpStep(maxDeviation / 2);
        return new ColorScale(DIVERGING, midpoint - halfRange, midpoint + halfRange, false, formatter);
    }

    /** Creates a yellow-to-blue scale whose rounded range covers {@code low} to {@code high}. */
    static ColorScale sequential(double low, double high, DoubleFunction<String> formatter) {
        double step = roundUpStep((high - low) / (TICK_COUNT - 1));
        while (step * (Math.floor(low / step) + TICK_COUNT - 1) < high - 1e-9 * step) {
            step = roundUpStep(1.01 * step);
        }
        double start = step * Math.floor(low / step);
        return new ColorScale(SEQUENTIAL, start, start + step * (TICK_COUNT - 1), false, formatter);
    }

    /** Creates a logarithmic yellow-to-blue scale between two positive values. */
    static ColorScale logarithmic(double low, double high, DoubleFunction<String> formatter) {
        return new ColorScale(SEQUENTIAL, Math.log(low), Math.log(Math.max(high, 2 * low)), true, formatter);
    }

    /** Returns the size of the categorical palette. */
    static int categoryCount() {
        return CATEGORIES.length;
    }

    /** Returns the CSS color of the category with the zero-based {@code index}. The palette repeats. */
    static String getCategoryColor(int index) {
        return toCss(CATEGORIES[index % CATEGORIES.length]);
    }

    private static double roundUpStep(double minStep) {
        double size = minStep > 1e-30 ? minStep : 0.25;
        double power = Math.pow(10, Math.floor(Math.log10(size)));
        return DoubleStream.of(1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
                .map(step -> step * power)
                .filter(step -> step >= size * (1 - 1e-9))
                .findFirst()
                .orElse(10 * power);
    }

    /** Returns the position of {@code value} on the scale, clamped to [0, 1]. */
    double normalize(double value) {
        return Math.max(0, Math.min(1, ((logarithmic ? Math.log(value) : value) - low) / (high - low)));
    }

    /** Returns the interpolated CSS color of {@code value}. */
    String getColor(double value) {
        double stopPosition = normalize(value) * (stops.length - 1);
        int lowerStop = Math.min(stops.length - 2, (int) stopPosition);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = stops[lowerStop] >> shift & 0xff;
            rgb |= (int) Math.round(from + (stopPosition - lowerStop) * ((stops[lowerStop + 1] >> shift & 0xff) - from))
                    << shift;
        }
        return toCss(rgb);
    }

    /** Formats {@code value} as the legend does. */
    String formatValue(double value) {
        return formatter.apply(value);
    }

    /** Formats the range, as in "0 to 10". */
    String formatRange() {
        return formatTick(0) + " to " + formatTick(TICK_COUNT - 1);
    }

    private String formatTick(int index) {
        double value = (low * (TICK_COUNT - 1 - index) + high * index) / (TICK_COUNT - 1);
        return formatValue(logarithmic ? Math.exp(value) : value);
    }

    /** Renders a color bar with tick labels and a caption. */
    String renderLegend(String caption) {
        String gradient = Arrays.stream(stops).mapToObj(ColorScale::toCss).collect(Collectors.joining(","));
        String ticks = IntStream.range(0, TICK_COUNT)
                .mapToObj(index -> "<span>" + XmlEscaper.escapeText(formatTick(index)) + "</span>")
                .collect(Collectors.joining());
        return "<div class=\"legend\"><div class=\"ramp\" style=\"background:linear-gradient(90deg," + gradient
                + ")\"></div><div class=\"ticks\">" + ticks + "</div>" + XmlEscaper.escapeText(caption) + "</div>";
    }

    private static String toCss(int rgb) {
        return "#" + Integer.toHexString(0x1000000 | rgb).substring(1);
    }
}
