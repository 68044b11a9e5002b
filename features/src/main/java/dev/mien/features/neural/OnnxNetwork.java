package dev.mien.features.neural;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * The contents of an ONNX file. Networks with equal contents share their memory and their native instances.
 *
 * <p>A model file embeds a network of up to 64 MB. It refers to a larger one by its hash: see {@link NetworkCache}.
 */
public final class OnnxNetwork {
    /** The size limit. Protocol Buffers limit ONNX files to 2 GB, and face networks are far smaller. */
    static final int MAX_BYTES = 1 << 30;

    private final String name;
    private final NetworkPool pool;

    private OnnxNetwork(String name, byte[] bytes) {
        this.name = name;
        this.pool = NetworkPool.intern(HexFormat.of().formatHex(newDigest().digest(bytes)), bytes);
    }

    /**
     * Reads an ONNX file. The contents are not parsed until a detector or an extractor is created from them.
     *
     * @param file a regular file of 1 byte to 1 GB
     * @return the network
     * @throws IOException if {@code file} is missing, unreadable, empty or too large
     */
    public static OnnxNetwork read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException(file + (Files.exists(file) ? " is not a file" : " does not exist"));
        }
        checkSize(file.toString(), Files.size(file));
        return new OnnxNetwork(file.toString(), Files.readAllBytes(file));
    }

    /**
     * Reads an ONNX file from a stream, such as a class path resource, and leaves the stream open.
     *
     * @param in a stream of 1 byte to 1 GB
     * @param name the name of the network in error messages
     * @return the network
     * @throws IOException if the stream is unreadable, empty or too long
     */
    public static OnnxNetwork read(InputStream in, String name) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        checkSize(name, bytes.length);
        return new OnnxNetwork(name, bytes);
    }

    private static void checkSize(String name, long size) throws IOException {
        if (size == 0 || size > MAX_BYTES) {
            throw new IOException(name + " has " + size + " bytes, but an ONNX file must have 1 to " + MAX_BYTES);
        }
    }

    /**
     * Returns a codec that stores a network's contents whatever its size, for sending a model to a machine that does
     * not have the ONNX file.
     *
     * @return the codec
     */
    public static Codec<OnnxNetwork> inlineCodec() {
        return Codec.of(
                "onnx-in-transit",
                OnnxNetwork.class,
                (network, out) -> out.bytes("bytes", network.bytes()),
                in -> of("an inlined ONNX network", in.bytes("bytes")));
    }

    static OnnxNetwork of(String name, byte[] bytes) {
        return new OnnxNetwork(name, bytes);
    }

    private static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("SHA-256 is unavailable, although every Java runtime must provide it", e);
        }
    }

    static String checkSha256(String sha256) {
        Preconditions.checkArgument(
                sha256.matches("[0-9a-f]{64}"), "sha256 is %s, but must be 64 lower-case hexadecimal digits", sha256);
        return sha256;
    }

    /** {@return the SHA-256 hash of the file, as 64 lower-case hexadecimal digits} */
    public String sha256() {
        return pool.sha256();
    }

    byte[] bytes() {
        return pool.bytes();
    }

    NetworkPool pool() {
        return pool;
    }

    @Override
    public String toString() {
        return name;
    }
}
