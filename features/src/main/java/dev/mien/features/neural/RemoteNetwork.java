package dev.mien.features.neural;

import dev.mien.core.internal.Preconditions;
import java.net.URI;

/**
 * A downloadable ONNX file, with the length and hash against which the download is verified.
 *
 * @param uri an {@code https} or {@code http} URI
 * @param byteCount the file's length in bytes, from 1 to 2<sup>30</sup>
 * @param sha256 the file's SHA-256 hash, as 64 lower-case hexadecimal digits
 */
public record RemoteNetwork(URI uri, int byteCount, String sha256) {
    /** The YuNet face detector (March 2023) from the OpenCV model zoo, under the MIT license. */
    public static final RemoteNetwork YUNET = fromModelZoo(
            "face_detection_yunet/resolve/main/face_detection_yunet_2023mar.onnx",
            232_589,
            "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4");

    /** The SFace embedding network (December 2021) from the OpenCV model zoo, under the Apache-2.0 license. */
    public static final RemoteNetwork SFACE = fromModelZoo(
            "face_recognition_sface/resolve/main/face_recognition_sface_2021dec.onnx",
            38_696_353,
            "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79");

    /**
     * Validates the components.
     *
     * @throws IllegalArgumentException if the URI has another scheme, the length is out of range or the hash is
     *     malformed
     */
    public RemoteNetwork {
        Preconditions.checkArgument(
                "https".equals(uri.getScheme()) || "http".equals(uri.getScheme()),
                "uri is %s, but must have the scheme https or http",
                uri);
        Preconditions.checkInRange("byteCount", byteCount, 1, OnnxNetwork.MAX_BYTES);
        OnnxNetwork.checkSha256(sha256);
    }

    private static RemoteNetwork fromModelZoo(String path, int byteCount, String sha256) {
        return new RemoteNetwork(URI.create("https://huggingface.co/opencv/" + path), byteCount, sha256);
    }
}
