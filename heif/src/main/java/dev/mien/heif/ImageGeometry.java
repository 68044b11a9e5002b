package dev.mien.heif;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The size of an image item, and the net effect of its transformative properties.
 *
 * @param size the size before any transformation
 * @param aperture the visible region, before any rotation or mirroring
 * @param orientation the equivalent value of the EXIF Orientation tag
 */
record ImageGeometry(Dimension size, Rectangle aperture, int orientation) {
    /** Composes the {@code clap}, {@code irot} and {@code imir} properties in the order of their association. */
    static ImageGeometry of(HeifItem item) throws IOException {
        ByteBuffer extents = item.getProperty("ispe");
        Dimension size = new Dimension(extents.getInt(4), extents.getInt(8));
        if (size.width < 1 || size.height < 1) {
            throw new IOException("item " + item.id() + " has the size " + size.width + "x" + size.height);
        }
        AffineTransform toStored = new AffineTransform();
        Dimension displayed = new Dimension(size);
        for (IsoBox property : item.properties()) {
            switch (property.type()) {
                case "clap" -> applyCrop(property.payload(), toStored, displayed);
                case "irot" -> applyRotation(property.payload().get() & 3, toStored, displayed);
                case "imir" -> applyMirroring((property.payload().get() & 1) == 1, toStored, displayed);
                default -> {}
            }
        }
        Rectangle aperture =
                toStored.createTransformedShape(new Rectangle(displayed)).getBounds();
        return new ImageGeometry(size, aperture, toExifOrientation(toStored));
    }

    /** Clamps the aperture to the image, because some encoders state its offset relative to the padded frame. */
    private static void applyCrop(ByteBuffer in, AffineTransform toStored, Dimension displayed) throws IOException {
        int width = (int) Math.min(displayed.width, Math.round(readFraction(in)));
        int height = (int) Math.min(displayed.height, Math.round(readFraction(in)));
        if (width < 1 || height < 1) {
            throw new IOException("its clap property has the size " + width + "x" + height);
        }
        double left = computeCropOffset(displayed.width - width, readFraction(in));
        double top = computeCropOffset(displayed.height - height, readFraction(in));
        toStored.translate(left, top);
        displayed.setSize(width, height);
    }

    private static double computeCropOffset(int margin, double centerOffset) {
        return Math.max(0, Math.min(margin, Math.floor(margin / 2.0 + centerOffset)));
    }

    private static double readFraction(ByteBuffer in) throws IOException {
        double numerator = in.getInt();
        long denominator = IsoBox.readUnsigned(in, 4);
        if (denominator == 0) {
            throw new IOException("its clap property has a denominator of 0");
        }
        return numerator / (double) denominator;
    }

    /** Rotates counterclockwise by {@code quadrantCount} times 90 degrees. */
    private static void applyRotation(int quadrantCount, AffineTransform toStored, Dimension displayed) {
        for (int i = 0; i < quadrantCount; i++) {
            int previousWidth = displayed.width;
            int previousHeight = displayed.height;
            toStored.translate(previousWidth, 0);
            toStored.quadrantRotate(1);
            displayed.setSize(/* width= */ previousHeight, /* height= */ previousWidth);
        }
    }

    private static void applyMirroring(boolean leftToRight, AffineTransform toStored, Dimension displayed) {
        toStored.translate(leftToRight ? displayed.width : 0, leftToRight ? 0 : displayed.height);
        toStored.scale(leftToRight ? -1 : 1, leftToRight ? 1 : -1);
    }

    private static int toExifOrientation(AffineTransform toStored) {
        if (toStored.getScaleX() > 0) {
            return toStored.getScaleY() > 0 ? 1 : 4;
        }
        if (toStored.getScaleX() < 0) {
            return toStored.getScaleY() > 0 ? 2 : 3;
        }
        if (toStored.getShearX() > 0) {
            return toStored.getShearY() > 0 ? 5 : 6;
        }
        return toStored.getShearY() > 0 ? 8 : 7;
    }
}
