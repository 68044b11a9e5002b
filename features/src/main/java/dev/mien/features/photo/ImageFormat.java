package dev.mien.features.photo;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The image formats that are recognized by their file signature. The file name is ignored. */
enum ImageFormat {
    JPEG(true, "image/jpeg", "\\xff\\xd8\\xff"),
    PNG(true, "image/png", "\\x89PNG"),
    WEBP(true, "image/webp", "RIFF....WEBP"),
    TIFF(true, "image/tiff", "II[*+]\\x00|MM\\x00[*+]"),
    BMP(true, "image/bmp", "BM.{12}[\\x0c-\\x7c]\\x00{3}"),
    PNM(true, "image/x-portable-anymap", "P[1-6]\\s+[#\\d]"),
    CANON_RAW(false, "image/x-canon-cr3", "....ftypcrx "),
    /** The brand is the major one, or a compatible one after a major brand that names no codec. */
    AVIF(false, "image/avif", "....ftyp((mif[12]|msf1|miaf)(....)+)?avi[fs]"),
    HEIC(false, "image/heic", "....ftyp(he[iv][cxms]|mif[12]|msf1|miaf)"),
    JPEG_XL(false, "image/jxl", "\\xff\\x0a|....JXL "),
    JPEG_2000(false, "image/jp2", "....jP  |\\xff\\x4f\\xff\\x51"),
    PSD(false, "image/vnd.adobe.photoshop", "8BPS"),
    UNKNOWN(false, "application/octet-stream", "");

    /** The number of leading bytes that suffices to identify a format. */
    static final int SIGNATURE_BYTES = 48;

    private final boolean builtIn;
    private final String mediaType;
    private final Pattern signature;

    ImageFormat(boolean builtIn, String mediaType, String signature) {
        this.builtIn = builtIn;
        this.mediaType = mediaType;
        this.signature = Pattern.compile(signature, Pattern.DOTALL);
    }

    static ImageFormat of(byte[] bytes) {
        String prefix = decodeLatin1(bytes, 0, SIGNATURE_BYTES);
        return Arrays.stream(values())
                .filter(format -> format.signature.matcher(prefix).lookingAt())
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** Returns whether {@code bytes} contains the Latin-1 encoding of {@code text} at {@code position}. */
    static boolean matchesAt(byte[] bytes, int position, String text) {
        return decodeLatin1(bytes, position, text.length()).equals(text);
    }

    /** Decodes up to {@code length} bytes as Latin-1. */
    static String decodeLatin1(byte[] bytes, int position, int length) {
        return new String(bytes, position, Math.min(length, bytes.length - position), StandardCharsets.ISO_8859_1);
    }

    /** Returns whether Mien decodes this format without a {@link PhotoDecoder} or an ImageIO plug-in. */
    boolean isBuiltIn() {
        return builtIn;
    }

    String getMediaType() {
        return mediaType;
    }

    @Override
    public String toString() {
        return name().replace('_', ' ');
    }
}
