package dev.mien.heif;

import dev.mien.features.photo.Photo;
import dev.mien.features.photo.PhotoException;
import dev.mien.testing.Portrait;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import javax.imageio.ImageIO;

/** The files that {@code generate-fixtures.py} encodes with libavif and libheif, and the image that they show. */
final class Fixtures {
    private static final int BLOCK_SIDE = 40;

    private Fixtures() {}

    static byte[] readFile(String name) {
        try (InputStream in = Fixtures.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Photo readPhoto(String name) throws PhotoException {
        return Photo.read(readFile(name), name);
    }

    /** Returns the encoders' input, as ImageIO decodes it from the portrait's JPEG file. */
    static BufferedImage readSource() throws IOException {
        return ImageIO.read(new ByteArrayInputStream(Portrait.readJpeg())).getSubimage(70, 60, 144, 200);
    }

    /** Returns a writable view of {@code file} from the payload of the first box of a type. */
    static ByteBuffer findPayload(byte[] file, String type) {
        int index = new String(file, StandardCharsets.ISO_8859_1).indexOf(type);
        if (index < 0) {
            throw new IllegalArgumentException("The file has no " + type + " box");
        }
        return ByteBuffer.wrap(file).position(index + 4).slice();
    }

    /** Overwrites the first occurrence of a four-character code. */
    static void replaceType(byte[] file, String type, String newType) {
        int offset = file.length - findPayload(file, type).remaining() - 4;
        ByteBuffer.wrap(file).put(offset, newType.getBytes(StandardCharsets.ISO_8859_1));
    }

    /** Returns the mean absolute difference of the samples, which detects a shift by one pixel. */
    static double measurePixelError(Photo actual, BufferedImage expected) {
        return Arrays.stream(subtractSamples(actual, expected))
                .map(Math::abs)
                .average()
                .orElseThrow();
    }

    /** Returns the largest difference of a channel's mean over a block, in which compression noise cancels. */
    static double measureColorError(Photo actual, BufferedImage expected) {
        int[] differences = subtractSamples(actual, expected);
        int width = expected.getWidth();
        int[] blockSums = new int[differences.length];
        for (int i = 0; i < differences.length; i++) {
            int block = i / 3 / width / BLOCK_SIDE * width + i / 3 % width / BLOCK_SIDE;
            blockSums[3 * block + i % 3] += differences[i];
        }
        return Arrays.stream(blockSums).map(Math::abs).max().orElseThrow() / (double) (BLOCK_SIDE * BLOCK_SIDE);
    }

    private static int[] subtractSamples(Photo actual, BufferedImage expected) {
        int width = expected.getWidth();
        if (actual.width() != width || actual.height() != expected.getHeight()) {
            throw new AssertionError(actual + " should be " + width + "x" + expected.getHeight());
        }
        byte[] samples = actual.image().pixels();
        int[] rgb = expected.getRGB(0, 0, width, expected.getHeight(), null, 0, width);
        int[] differences = new int[samples.length];
        Arrays.setAll(differences, i -> Byte.toUnsignedInt(samples[i]) - ((rgb[i / 3] >> (16 - 8 * (i % 3))) & 0xff));
        return differences;
    }
}
