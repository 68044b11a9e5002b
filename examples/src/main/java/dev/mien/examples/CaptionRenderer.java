package dev.mien.examples;

import dev.mien.core.image.Box;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;

/** Draws text captions on an image. */
final class CaptionRenderer {
    private CaptionRenderer() {}

    /** Draws {@code text} in white on black, centered in {@code box} and scaled down to the box's width. */
    static void drawCaption(BufferedImage image, String text, Box box) {
        Graphics2D graphics = image.createGraphics();
        try {
            graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
            graphics.setColor(Color.BLACK);
            graphics.fill(new Rectangle2D.Double(box.x(), box.y(), box.width(), box.height()));
            float fontSize = (float) (0.7 * box.height());
            graphics.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 1).deriveFont(fontSize));
            int unscaledWidth = graphics.getFontMetrics().stringWidth(text);
            float scale = (float) Math.min(1, 0.95 * box.width() / unscaledWidth);
            graphics.setFont(graphics.getFont().deriveFont(fontSize * scale));
            graphics.setColor(Color.WHITE);
            graphics.drawString(
                    text,
                    (float) (box.x() + (box.width() - graphics.getFontMetrics().stringWidth(text)) / 2),
                    (float) (box.y() + 0.75 * box.height()));
        } catch (RuntimeException | LinkageError | InternalError e) {
            throw new IllegalArgumentException(
                    "Rendering a caption requires system fonts. On Debian, install fontconfig and fonts-dejavu-core",
                    e);
        } finally {
            graphics.dispose();
        }
    }
}
