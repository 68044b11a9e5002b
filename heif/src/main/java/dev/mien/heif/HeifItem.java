package dev.mien.heif;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * An item of a HEIF file: a coded image, a grid of images, or metadata.
 *
 * @param type a four-character code, such as {@code hvc1}, {@code av01}, {@code grid} or {@code Exif}
 * @param properties the associated property boxes, in the order in which they apply
 */
record HeifItem(long id, String type, List<IsoBox> properties) {
    /** Returns the payloads of the properties of a type. */
    List<ByteBuffer> findProperties(String propertyType) {
        return properties.stream()
                .filter(property -> property.type().equals(propertyType))
                .map(IsoBox::payload)
                .toList();
    }

    /** Returns the payload of a mandatory property. */
    ByteBuffer getProperty(String propertyType) throws IOException {
        return findProperties(propertyType).stream()
                .findFirst()
                .orElseThrow(() -> new IOException("item " + id + " has no " + propertyType + " property"));
    }

    /** Returns the {@code nclx} color description. An item may also have a {@code colr} box with an ICC profile. */
    Optional<ColorDescription> findColorDescription() {
        for (ByteBuffer in : findProperties("colr")) {
            if (IsoBox.readType(in).equals("nclx")) {
                return Optional.of(new ColorDescription(in.getShort(), in.getShort(), in.getShort(), in.get() < 0));
            }
        }
        return Optional.empty();
    }
}
