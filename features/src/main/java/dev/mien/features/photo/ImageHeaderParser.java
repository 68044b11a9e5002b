package dev.mien.features.photo;

import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_ANYDEPTH;

import dev.mien.features.photo.PhotoException.Reason;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.bytedeco.opencv.opencv_core.Mat;
import org.jspecify.annotations.Nullable;

/**
 * Parses a file's container structure to read its dimensions and EXIF metadata, to detect truncation and to select a
 * decoder. OpenCV decodes an image of any size, and returns incorrect pixels for a truncated file.
 */
final class ImageHeaderParser {
    private static final int PNG_GRAYSCALE = 0;
    private static final int PNG_ALPHA = 0x04;
    private static final int WEBP_ALPHA = 0x10;
    private static final int BMP_UNCOMPRESSED = 0;
    private static final int BMP_BIT_FIELDS = 3;
    private static final String PNM_SEPARATOR = "\\s++(?:#[^\\r\\n]*+\\s++){0,32}";
    private static final String PNM_NUMBER = PNM_SEPARATOR + "(\\d{1,9})";
    private static final Pattern PNM = Pattern.compile("P(\\d)" + PNM_NUMBER + PNM_NUMBER + "(?=\\s)");
    private static final Pattern PNM_MAX_VALUE = Pattern.compile(PNM_NUMBER);

    private final byte[] bytes;
    private final ByteBuffer buffer;
    private final String name;
    private long width;
    private long height;
    private boolean hasAlpha;
    private @Nullable MatDecoder decoder;
    private Exif exif = Exif.NONE;

    private ImageHeaderParser(byte[] bytes, String name) {
        this.bytes = bytes;
        this.buffer = ByteBuffer.wrap(bytes);
        this.name = name;
        this.decoder = MatDecoder.of(bytes, bytes.length);
    }

    /**
     * Parses a file in a {@linkplain ImageFormat#isBuiltIn() built-in} format, and checks its dimensions against the
     * limits. Metadata that would affect the decoder is removed from {@code bytes}.
     */
    static ImageHeader parse(ImageFormat format, byte[] bytes, String name, DecodingLimits limits)
            throws PhotoException {
        try {
            return switch (format) {
                case JPEG -> JpegParser.parse(bytes, name, limits);
                case TIFF -> TiffParser.parse(bytes, name, limits);
                default -> new ImageHeaderParser(bytes, name).parseHeader(format, limits);
            };
        } catch (IndexOutOfBoundsException e) {
            String detail =
                    "the " + format + " data is truncated after " + bytes.length + " bytes. Copy the file again";
            throw new PhotoException(Reason.TRUNCATED, name, detail, e);
        }
    }

    private ImageHeader parseHeader(ImageFormat format, DecodingLimits limits) throws PhotoException {
        switch (format) {
            case PNG -> parsePng();
            case WEBP -> parseWebp();
            case BMP -> parseBmp();
            case PNM -> parsePnm();
            default -> throw new IllegalArgumentException(format + " is not a built-in format");
        }
        limits.checkDimensions(format, width, height, name);
        return new ImageHeader(format, width, height, false, hasAlpha, decoder, exif);
    }

    /** Removes the chunks that do not affect pixels, because OpenCV rejects a file with a large or invalid one. */
    private void parsePng() throws PhotoException {
        width = readUnsigned(16, 4);
        height = readUnsigned(20, 4);
        long colorType = readUnsigned(25, 1);
        hasAlpha = (colorType & PNG_ALPHA) != 0;
        String type = "";
        int retainedLength = 8;
        for (int offset = 8; !type.equals("IEND"); ) {
            checkAvailable(offset + 12 + readUnsigned(offset, 4));
            int length = buffer.getInt(offset);
            type = ImageFormat.decodeLatin1(bytes, offset + 4, 4);
            if (type.equals("eXIf")) {
                exif = parseExif(offset + 8, length);
            } else if (Character.isUpperCase(type.charAt(0)) || type.equals("tRNS")) {
                checkPngChecksum(offset, length);
                hasAlpha |= type.equals("tRNS");
                System.arraycopy(bytes, offset, bytes, retainedLength, 12 + length);
                retainedLength += 12 + length;
            }
            offset += 12 + length;
        }
        // OpenCV ignores the transparent intensity of a grayscale image.
        decoder = hasAlpha && colorType == PNG_GRAYSCALE ? null : MatDecoder.of(bytes, retainedLength);
    }

    private void checkPngChecksum(int offset, int length) throws PhotoException {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, offset + 4, length + 4);
        if (checksum.getValue() != readUnsigned(offset + 8 + length, 4)) {
            throw new PhotoException(Reason.DAMAGED, name, "the checksum of a PNG chunk does not match");
        }
    }

    private void parseWebp() {
        buffer.order(ByteOrder.LITTLE_ENDIAN);
        long end = 8 + readUnsigned(4, 4);
        checkAvailable(end);
        for (int offset = 12; offset + 8 <= end; offset += 8 + ((buffer.getInt(offset + 4) + 1) & ~1)) {
            int body = offset + 8;
            checkAvailable(body + readUnsigned(offset + 4, 4));
            String type = ImageFormat.decodeLatin1(bytes, offset, 4);
            if (type.equals("EXIF")) {
                exif = parseExif(body, buffer.getInt(offset + 4));
            } else if (width == 0 && type.equals("VP8X")) {
                hasAlpha = (readUnsigned(body, 1) & WEBP_ALPHA) != 0;
                width = (readUnsigned(body + 3, 4) >> 8) + 1;
                height = (readUnsigned(body + 6, 4) >> 8) + 1;
            } else if (width == 0 && type.equals("VP8L")) {
                hasAlpha = (readUnsigned(body + 4, 1) & WEBP_ALPHA) != 0;
                width = (readUnsigned(body + 1, 4) & 0x3fff) + 1;
                height = (readUnsigned(body + 1, 4) >> 14 & 0x3fff) + 1;
            } else if (width == 0 && type.equals("VP8 ")) {
                width = readUnsigned(body + 6, 2) & 0x3fff;
                height = readUnsigned(body + 8, 2) & 0x3fff;
            }
        }
    }

    private void parseBmp() throws PhotoException {
        buffer.order(ByteOrder.LITTLE_ENDIAN);
        boolean coreHeader = readUnsigned(14, 4) == 12;
        width = coreHeader ? readUnsigned(18, 2) : buffer.getInt(18);
        height = coreHeader ? readUnsigned(20, 2) : Math.abs((long) buffer.getInt(22));
        long bitsPerPixel = readUnsigned(coreHeader ? 24 : 28, 2);
        long compression = coreHeader ? BMP_UNCOMPRESSED : readUnsigned(30, 4);
        hasAlpha = compression == BMP_BIT_FIELDS && readUnsigned(14, 4) >= 56 && readUnsigned(66, 4) != 0;
        if (compression == BMP_UNCOMPRESSED || compression == BMP_BIT_FIELDS) {
            checkAvailable(readUnsigned(10, 4) + width * bitsPerPixel / 8 * height);
        }
        if (hasAlpha && bitsPerPixel == 16) {
            throw new PhotoException(Reason.UNSUPPORTED, name, "16-bit BMP with alpha. Convert it to PNG");
        }
        // OpenCV rejects run-length codes that include a row's padding, and embedded JPEG or PNG data.
        if (compression != BMP_UNCOMPRESSED && compression != BMP_BIT_FIELDS) {
            decoder = null;
        }
    }

    private void parsePnm() {
        String text = ImageFormat.decodeLatin1(bytes, 0, 4096);
        Matcher header = PNM.matcher(text);
        if (!header.lookingAt()) {
            return;
        }
        int type = Integer.parseInt(header.group(1));
        width = Long.parseLong(header.group(2));
        height = Long.parseLong(header.group(3));
        Matcher number = PNM_MAX_VALUE.matcher(text).region(header.end(), text.length());
        int maxValue = type % 3 != 1 && number.lookingAt() ? Integer.parseInt(number.group(1)) : 255;
        int minBitsPerPixel = type == 4 ? 1 : (type % 3 == 0 ? 3 : 1) * (maxValue > 255 ? 16 : 8);
        checkAvailable(header.end() + width * height / 8 * minBitsPerPixel);
        // OpenCV scales samples by the maximum value only in an 8-bit text file, which has a type of up to 3.
        if (maxValue > 255 || (maxValue < 255 && type > 3)) {
            decoder = createScalingDecoder(bytes, 255.0 / maxValue);
        }
    }

    private static MatDecoder createScalingDecoder(byte[] file, double scale) {
        return flags -> {
            Mat image = MatDecoder.of(file, file.length).decode(flags | IMREAD_ANYDEPTH);
            image.convertTo(image, CV_8U, scale, 0);
            return image;
        };
    }

    private Exif parseExif(int from, int length) {
        return Exif.parse(Arrays.copyOfRange(bytes, from, from + length));
    }

    private long readUnsigned(int offset, int size) {
        return switch (size) {
            case 1 -> Byte.toUnsignedInt(buffer.get(offset));
            case 2 -> Short.toUnsignedInt(buffer.getShort(offset));
            default -> Integer.toUnsignedLong(buffer.getInt(offset));
        };
    }

    /** Throws {@link IndexOutOfBoundsException} if the file has fewer than {@code length} bytes. */
    private void checkAvailable(long length) {
        Objects.checkIndex(Math.max(0, length - 1), bytes.length);
    }
}
