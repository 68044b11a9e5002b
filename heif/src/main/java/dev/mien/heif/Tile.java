package dev.mien.heif;

import java.awt.Rectangle;
import java.util.Optional;

/**
 * A region of a coded image, and its position in the output.
 *
 * @param region the pixels of {@code image} that are visible
 * @param outputX the output column of the region's left edge
 * @param outputY the output row of the region's top edge
 * @param color the container's color description
 */
record Tile(CodedImage image, Rectangle region, int outputX, int outputY, Role role, Optional<ColorDescription> color) {
    /** The output channels that a tile provides. */
    enum Role {
        COLOR,
        ALPHA,
        /** An alpha plane by which the color samples have been multiplied. */
        PREMULTIPLIED_ALPHA
    }
}
