package dev.mien.applications.exchange;

import dev.mien.core.internal.store.AtomicFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads and writes the labels or person ids of an {@link NpyFile}'s rows, as a {@code .npy} file without pickle. */
public final class NpyLabels {
    private static final Charset UTF_32LE = Charset.forName("UTF-32LE");
    private static final Charset UTF_32BE = Charset.forName("UTF-32BE");

    private NpyLabels() {}

    /**
     * Writes an array of Unicode strings, readable only by its owner. On failure, an existing file is unchanged.
     *
     * @param file the destination
     * @param labels one string per row
     * @throws IOException if the file cannot be written
     */
    public static void write(Path file, List<String> labels) throws IOException {
        int maxLength = labels.stream()
                .mapToInt(label -> label.codePointCount(0, label.length()))
                .reduce(1, Math::max);
        AtomicFile.writePrivate(file, out -> {
            NpyHeader.write(out, "<U" + maxLength, List.of((long) labels.size()));
            for (String label : labels) {
                out.write(Arrays.copyOf(label.getBytes(UTF_32LE), maxLength * Integer.BYTES));
            }
        });
    }

    /**
     * Reads a one-dimensional or single-column array of strings, UTF-8 bytes, integers or booleans.
     *
     * @param file the {@code .npy} file
     * @return the values, formatted as Python prints them
     * @throws NpyException if the file is unreadable, or has another shape or dtype
     */
    public static List<String> read(Path file) throws NpyException {
        return NpyArray.read(file, array -> {
            List<Long> shape = array.shape();
            if (shape.size() != 1 && !(shape.size() == 2 && shape.get(1) == 1)) {
                throw array.createShapeException("one axis, with one label per face");
            }
            if (array.type().kind() == 'f') {
                throw array.createException(
                        "contains floating-point numbers. Save labels as array.astype(int) or array.astype(str)");
            }
            List<String> labels = new ArrayList<>();
            array.forEachRow(1, (row, data, start, stride) -> {
                try {
                    labels.add(decodeLabel(array.type(), data, start));
                } catch (CharacterCodingException e) {
                    throw array.createException("has text at [" + row + "] that is not valid Unicode or UTF-8");
                }
            });
            return List.copyOf(labels);
        });
    }

    private static String decodeLabel(NpyDataType type, ByteBuffer data, int offset) throws CharacterCodingException {
        Charset utf32 = type.order().equals(ByteOrder.BIG_ENDIAN) ? UTF_32BE : UTF_32LE;
        return switch (type.kind()) {
            case 'U' -> decodeText(data.slice(offset, type.itemSize()), utf32);
            case 'S' -> decodeText(data.slice(offset, type.itemSize()), StandardCharsets.UTF_8);
            case 'b' -> type.readLong(data, offset) == 0 ? "False" : "True";
            case 'u' -> Long.toUnsignedString(type.readLong(data, offset));
            default -> Long.toString(type.readLong(data, offset));
        };
    }

    /** Decodes a string and strips the trailing NUL characters with which NumPy pads it to the item size. */
    private static String decodeText(ByteBuffer bytes, Charset charset) throws CharacterCodingException {
        String padded = charset.newDecoder().decode(bytes).toString();
        int end = padded.length();
        while (end > 0 && padded.charAt(end - 1) == 0) {
            end--;
        }
        return padded.substring(0, end);
    }
}
