package dev.mien.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bytedeco.opencv.global.opencv_core.CV_8UC;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_COLOR_RGB;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imdecode;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imencode;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_RGB2BGR;
import static org.bytedeco.opencv.global.opencv_imgproc.cvtColor;

import dev.mien.core.image.Image;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.testing.Portrait;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.opencv.opencv_core.Mat;

/** Test images, and conversions to and from OpenCV, which serves as the test oracle. */
public final class TestImages {
    private TestImages() {}

    public static Image loadPortrait() {
        return decode(Portrait.readJpeg());
    }

    public static Image createGray(int width, int height, IntBinaryOperator intensity) {
        byte[] pixels = new byte[width * height];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) intensity.applyAsInt(i % width, i / width);
        }
        return Image.gray(width, height, pixels);
    }

    public static Image toGray(Image image) {
        return Image.gray(image.width(), image.height(), image.luminance());
    }

    public static Image createNoise(int width, int height, long seed) {
        Random random = new Random(seed);
        return createGray(width, height, (x, y) -> random.nextInt(256));
    }

    public static Mat toMat(Image image) {
        Mat mat = new Mat(image.height(), image.width(), CV_8UC(image.channels()));
        mat.data().put(image.pixels());
        return mat;
    }

    public static Image toImage(Mat mat) {
        byte[] pixels = new byte[mat.rows() * mat.cols() * mat.channels()];
        mat.data().get(pixels);
        return Image.of(mat.cols(), mat.rows(), mat.channels(), pixels);
    }

    /** Decodes a file with OpenCV, which applies the EXIF orientation itself. */
    public static Image decode(byte[] file) {
        return toImage(imdecode(toMat(Image.gray(file.length, 1, file)), IMREAD_COLOR_RGB));
    }

    public static byte[] encode(Image image, String extension, int... options) {
        Mat mat = toMat(image);
        if (image.channels() == 3) {
            cvtColor(mat, mat, COLOR_RGB2BGR);
        }
        return encode(mat, extension, options);
    }

    public static byte[] encode(Mat mat, String extension, int... options) {
        try (BytePointer file = new BytePointer()) {
            assertThat(imencode(extension, mat, file, new IntPointer(options))).isTrue();
            return file.getStringBytes();
        }
    }

    public static byte[] encodeWithImageIo(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        assertThat(ImageIO.write(image, format, file)).isTrue();
        return file.toByteArray();
    }

    /** Returns the mean absolute difference between the samples of two images of the same size. */
    public static double computeMeanAbsoluteDifference(Image first, Image second) {
        assertThat(first).hasToString(second.toString());
        byte[] a = first.pixels();
        byte[] b = second.pixels();
        return IntStream.range(0, a.length)
                .map(i -> Math.abs(Byte.toUnsignedInt(a[i]) - Byte.toUnsignedInt(b[i])))
                .average()
                .orElseThrow();
    }

    /** Saves {@code model} to an in-memory model file and loads it again. */
    public static <T> T saveAndLoad(T model, Class<T> type, Codecs codecs) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ModelFile.save(model, codecs, file);
        return ModelFile.load(type, codecs, new ByteArrayInputStream(file.toByteArray()), "model");
    }
}
