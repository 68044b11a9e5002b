package dev.mien.applications.internal.report;

import dev.mien.core.image.Box;
import dev.mien.core.image.Point;
import dev.mien.core.internal.XmlEscaper;
import java.util.Arrays;

/**
 * Builds one SVG element, for inline use in HTML or as a standalone file. Text and tooltips are escaped. Templates and
 * attribute lists are trusted markup, and must not contain user input. Not thread-safe.
 */
public final class SvgWriter {
    private final StringBuilder markup = new StringBuilder();

    /** Opens an {@code svg} element with the given view box and further attributes, such as {@code class="map"}. */
    public SvgWriter(Box viewBox, String attributes) {
        addMarkup(
                "<svg %s viewBox=\"%s %s %s %s\" role=\"img\">",
                attributes, viewBox.x(), viewBox.y(), viewBox.width(), viewBox.height());
    }

    /** Opens an inline element of the given size in user units, styled by {@code cssClass}. */
    public static SvgWriter inline(double width, double height, String cssClass) {
        return new SvgWriter(new Box(0, 0, width, height), "class=\"" + cssClass + "\"");
    }

    /** Opens the root element of a standalone file, which declares the SVG namespace and has a title. */
    public static SvgWriter standalone(double width, double height, String attributes, String title) {
        return new SvgWriter(new Box(0, 0, width, height), "xmlns=\"http://www.w3.org/2000/svg\" " + attributes)
                .addMarkup("%s", renderTitle(title));
    }

    /** Formats a coordinate with at most one decimal, independently of the default locale. */
    public static String formatCoordinate(double value) {
        long tenths = Math.round(10 * value);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }

    /** Appends markup. Each {@code %s} takes trusted markup, or a {@code Double} that is formatted as a coordinate. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency for every user.
    public SvgWriter addMarkup(String template, Object... values) {
        markup.append(template.formatted(Arrays.stream(values)
                .map(value -> value instanceof Double coordinate ? formatCoordinate(coordinate) : value)
                .toArray()));
        return this;
    }

    /** Appends a filled rectangle. An empty {@code tooltip} is omitted. */
    public SvgWriter addRectangle(Box box, String fillColor, String tooltip) {
        return addMarkup(
                "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"%s\">%s</rect>",
                box.x(), box.y(), box.width(), box.height(), fillColor, renderTitle(tooltip));
    }

    /** Appends a filled path. An empty {@code tooltip} is omitted. */
    public SvgWriter addPath(String pathData, String fillColor, String tooltip) {
        return addMarkup("<path d=\"%s\" fill=\"%s\">%s</path>", pathData, fillColor, renderTitle(tooltip));
    }

    /** Appends a line segment. {@code attributes} must set its stroke, unless a style sheet does. */
    public SvgWriter addLine(Point from, Point to, String attributes) {
        return addMarkup("<path d=\"M%s %sL%s %s\" %s/>", from.x(), from.y(), to.x(), to.y(), attributes);
    }

    /** Appends a circle. */
    public SvgWriter addCircle(Point center, double radius, String attributes) {
        return addMarkup("<circle cx=\"%s\" cy=\"%s\" r=\"%s\" %s/>", center.x(), center.y(), radius, attributes);
    }

    /** Appends a raster image. An empty {@code tooltip} is omitted. */
    public SvgWriter addImage(Box box, String cssClass, String dataUri, String tooltip) {
        return addMarkup(
                "<image class=\"%s\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" href=\"%s\">%s</image>",
                cssClass, box.x(), box.y(), box.width(), box.height(), dataUri, renderTitle(tooltip));
    }

    /** Appends a text element at {@code anchor}. */
    public SvgWriter addText(Point anchor, String attributes, String text) {
        return addMarkup(
                "<text x=\"%s\" y=\"%s\" %s>%s</text>",
                anchor.x(), anchor.y(), attributes, XmlEscaper.escapeText(text));
    }

    /** Returns the markup of the element, including its end tag. */
    public String toMarkup() {
        return markup + "</svg>";
    }

    private static String renderTitle(String text) {
        return text.isEmpty() ? "" : "<title>" + XmlEscaper.escapeText(text) + "</title>";
    }
}
