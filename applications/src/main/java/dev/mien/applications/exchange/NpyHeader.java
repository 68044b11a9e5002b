package dev.mien.applications.exchange;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The header of a {@code .npy} file: the magic string, the version, and a Python dict that describes the array. */
record NpyHeader(NpyDataType type, boolean fortranOrder, List<Long> shape) {
    private static final String MAGIC = "\u0093NUMPY";

    /** The limit that NumPy applies. A typical header has about 120 bytes. */
    private static final int MAX_HEADER_BYTES = 10_000;

    private static final int ALIGNMENT = 64;
    private static final Pattern ENTRY_PATTERN = Pattern.compile(
            "\\G\\s*+['\"](\\w++)['\"]\\s*+:\\s*+(?:['\"]([^'\"]*+)['\"]|(True|False|\\([^()]*+\\)))\\s*+(?:,|$)");
    private static final Pattern STRUCTURED_TYPE_PATTERN = Pattern.compile("['\"]descr['\"]\\s*+:\\s*+\\[");

    /** Allows the L suffix of Python 2 long integers. */
    private static final Pattern SHAPE_PATTERN =
            Pattern.compile("\\((?:\\s*+\\d{1,18}+L?\\s*+(?:,|(?=\\)))){0,64}+\\s*+\\)");

    private static final Pattern DIGITS_PATTERN = Pattern.compile("\\d+");

    /** Writes a version 1.0 header for a C-order array, with the same alignment padding as NumPy. */
    static void write(OutputStream out, String descriptor, List<Long> shape) throws IOException {
        String dictionary =
                "{'descr': '" + descriptor + "', 'fortran_order': False, 'shape': " + formatShape(shape) + ", }";
        int padding = Math.floorMod(-(MAGIC.length() + 4 + dictionary.length() + 1), ALIGNMENT);
        String text = dictionary + " ".repeat(padding) + "\n";
        out.write(MAGIC.getBytes(StandardCharsets.ISO_8859_1));
        out.write(new byte[] {1, 0, (byte) text.length(), (byte) (text.length() >> Byte.SIZE)});
        out.write(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    /** Reads the header, and leaves the stream at the first byte of the data. */
    static NpyHeader read(InputStream in, Path file) throws IOException {
        validateMagic(new String(in.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1), file);
        byte[] version = readFully(in, 2, file);
        if (version[0] < 1 || version[0] > 3 || version[1] != 0) {
            throw new NpyException(
                    file,
                    "has format version " + Byte.toUnsignedInt(version[0]) + "." + Byte.toUnsignedInt(version[1])
                            + "; expected 1.0, 2.0 or 3.0");
        }
        long length = ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(readFully(in, version[0] == 1 ? Short.BYTES : Integer.BYTES, file))
                .getLong(0);
        if (length > MAX_HEADER_BYTES) {
            throw new NpyException(file, "declares a header of " + length + " bytes; the limit is " + MAX_HEADER_BYTES);
        }
        // Version 3 uses UTF-8, but non-ASCII text occurs only in structured dtypes, which are rejected.
        return parse(new String(readFully(in, (int) length, file), StandardCharsets.ISO_8859_1).strip(), file);
    }

    /** Formats a shape as a Python tuple. */
    static String formatShape(List<Long> shape) {
        return shape.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
    }

    private static void validateMagic(String prefix, Path file) throws NpyException {
        if (prefix.isEmpty()) {
            throw new NpyException(file, "is empty");
        }
        if (prefix.startsWith("PK\3\4") || prefix.startsWith("PK\5\6")) {
            throw new NpyException(file, "is a .npz or other zip archive. Unzip it, or save one array with numpy.save");
        }
        if (prefix.charAt(0) == 0x80) {
            throw new NpyException(file, "appears to be a Python pickle, which is never loaded. Use numpy.save");
        }
        if (!MAGIC.startsWith(prefix)) {
            throw new NpyException(
                    file, "is not a .npy file: it lacks the NumPy magic string. Use numpy.save, not savetxt or tofile");
        }
    }

    private static byte[] readFully(InputStream in, int byteCount, Path file) throws IOException {
        byte[] bytes = in.readNBytes(byteCount);
        if (bytes.length < byteCount) {
            throw new NpyException(file, "is truncated within its header");
        }
        return bytes;
    }

    private static NpyHeader parse(String text, Path file) throws NpyException {
        if (STRUCTURED_TYPE_PATTERN.matcher(text).find()) {
            throw new NpyException(file, "contains a structured array with named fields. Save a single field");
        }
        Map<String, String> entries = parseEntries(text);
        String descriptor = entries.get("descr");
        String order = entries.getOrDefault("fortran_order", "");
        String shape = entries.getOrDefault("shape", "");
        if (entries.size() != 3
                || descriptor == null
                || !order.matches("True|False")
                || !SHAPE_PATTERN.matcher(shape).matches()) {
            throw new NpyException(
                    file,
                    "has a malformed header; expected descr, fortran_order and shape, but got " + sanitizeText(text));
        }
        return new NpyHeader(
                parseDataType(descriptor, file),
                order.equals("True"),
                DIGITS_PATTERN
                        .matcher(shape)
                        .results()
                        .map(MatchResult::group)
                        .map(Long::valueOf)
                        .toList());
    }

    /** Parses a flat Python dict. Returns an empty map if the text is malformed or has a duplicate key. */
    private static Map<String, String> parseEntries(String text) {
        if (!text.startsWith("{") || !text.endsWith("}")) {
            return Map.of();
        }
        String body = text.substring(1, text.length() - 1).strip();
        Map<String, String> entries = new HashMap<>();
        int end = 0;
        for (Matcher entry = ENTRY_PATTERN.matcher(body); entry.find(); end = entry.end()) {
            if (entries.put(entry.group(1), Objects.requireNonNullElse(entry.group(2), entry.group(3))) != null) {
                return Map.of();
            }
        }
        return end == body.length() ? entries : Map.of();
    }

    private static NpyDataType parseDataType(String descriptor, Path file) throws NpyException {
        if (descriptor.matches(".?O\\d*")) {
            throw new NpyException(
                    file,
                    "contains pickled Python objects, which are never loaded."
                            + " Save numpy.stack(rows) for features, or array.astype(str) for labels");
        }
        return NpyDataType.parse(descriptor)
                .orElseThrow(() -> new NpyException(
                        file,
                        "has dtype '" + sanitizeText(descriptor)
                                + "'; expected float16, float32, float64, integers, booleans or strings"));
    }

    /** Truncates file content and replaces its non-printable characters, for use in an error message. */
    private static String sanitizeText(String text) {
        return (text.length() > 120 ? text.substring(0, 120) + "..." : text).replaceAll("[^ -~]", "?");
    }
}
