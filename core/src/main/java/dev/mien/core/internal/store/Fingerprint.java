package dev.mien.core.internal.store;

import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/** Stable content hashes: the first 128 bits of a SHA-256 hash, in hexadecimal. */
public final class Fingerprint {
    private static final int LENGTH_BYTES = 16;

    private Fingerprint() {}

    /**
     * Hashes a sequence of values. Each is a {@code Long}, {@code Double} or {@code String}, an array of bytes,
     * shorts, ints or floats, or a list of such values.
     */
    public static String of(Object... values) {
        return ofValue(Arrays.asList(values));
    }

    /** Hashes the model file encoding of one value, which may be a {@link ModelNode}. */
    public static String ofValue(Object value) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            new ValueWriter(new DigestOutputStream(OutputStream.nullOutputStream(), digest)).write(value);
            return HexFormat.of().formatHex(digest.digest(), 0, LENGTH_BYTES);
        } catch (NoSuchAlgorithmException | IOException e) {
            throw new IllegalStateException("In-memory SHA-256 hashing failed", e);
        }
    }
}
