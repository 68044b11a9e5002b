package dev.mien.features.photo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bytedeco.opencv.global.opencv_core.CV_16U;
import static org.bytedeco.opencv.global.opencv_core.CV_8UC4;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_WEBP_QUALITY;

import dev.mien.core.image.Image;
import dev.mien.core.image.Similarity;
import dev.mien.features.TestImages;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import org.bytedeco.opencv.opencv_core.Mat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test image is a row of three pixels of one color, with an opacity of 100%, 40% and 0%. */
class TransparencyTest {
    private static final int[] ALPHAS = {255, 102, 0};
    private static final Image ORANGE_ON_GRAY = createRgbRow(228, 128, 28, 168, 128, 88, 128, 128, 128);
    private static final Image LIGHT_ON_GRAY = createRgbRow(228, 228, 228, 168, 168, 168, 128, 128, 128);

    private static Image createRgbRow(int... intensities) {
        return Image.rgb(
                3, 1, TestImages.createGray(9, 1, (x, y) -> intensities[x]).pixels());
    }

    private static BufferedImage createOrangeImage(int type) {
        BufferedImage image = new BufferedImage(3, 1, type);
        for (int x = 0; x < 3; x++) {
            image.setRGB(x, 0, ALPHAS[x] << 24 | 0xe4801c);
        }
        return image;
    }

    private static Mat createOrangeMat() {
        Mat image = new Mat(1, 3, CV_8UC4);
        for (int x = 0; x < 3; x++) {
            image.ptr(0, x).put((byte) 28, (byte) 128, (byte) 228, (byte) ALPHAS[x]);
        }
        return image;
    }

    private static void assertRendersAs(Photo photo, Image expected) {
        Image gray = photo.render(Similarity.IDENTITY, 3, 1, Rendering.GREY);

        assertThat(TestImages.computeMeanAbsoluteDifference(photo.image(), expected))
                .as(photo.name())
                .isLessThan(0.5);
        assertThat(TestImages.computeMeanAbsoluteDifference(gray, TestImages.toGray(expected)))
                .as(photo.name())
                .isLessThan(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_INT_ARGB_PRE, BufferedImage.TYPE_4BYTE_ABGR})
    void colorImageIsCompositedOverGray(int type) throws IOException {
        assertRendersAs(Photo.of(createOrangeImage(type)), ORANGE_ON_GRAY);
        assertRendersAs(
                Photo.read(TestImages.encodeWithImageIo(createOrangeImage(type), "png"), "png"), ORANGE_ON_GRAY);
        assertRendersAs(
                Photo.read(TestImages.encodeWithImageIo(createOrangeImage(type), "tiff"), "tiff"), ORANGE_ON_GRAY);
    }

    @Test
    void webpBmpAndSixteenBitPngAreCompositedOverGray() throws IOException {
        Mat sixteenBit = new Mat();
        createOrangeMat().convertTo(sixteenBit, CV_16U, 257, 0);

        assertRendersAs(
                Photo.read(TestImages.encode(createOrangeMat(), ".webp", IMWRITE_WEBP_QUALITY, 101), "webp"),
                ORANGE_ON_GRAY);
        assertRendersAs(Photo.read(TestImages.encode(createOrangeMat(), ".bmp"), "bmp"), ORANGE_ON_GRAY);
        assertRendersAs(Photo.read(TestImages.encode(sixteenBit, ".png"), "png"), ORANGE_ON_GRAY);
    }

    @Test
    void grayscaleImageIsCompositedOverGray() throws IOException {
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_GRAY),
                true,
                false,
                Transparency.TRANSLUCENT,
                DataBuffer.TYPE_BYTE);
        BufferedImage image = new BufferedImage(model, model.createCompatibleWritableRaster(3, 1), false, null);
        image.getRaster().setSamples(0, 0, 3, 1, 0, new int[] {228, 228, 228});
        image.getRaster().setSamples(0, 0, 3, 1, 1, ALPHAS);

        assertRendersAs(Photo.of(image), LIGHT_ON_GRAY);
        assertRendersAs(Photo.read(TestImages.encodeWithImageIo(image, "png"), "png"), LIGHT_ON_GRAY);
        assertRendersAs(Photo.read(TestImages.encodeWithImageIo(image, "tiff"), "tiff"), LIGHT_ON_GRAY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "gif"})
    void transparentPaletteEntryBecomesGray(String format) throws IOException {
        byte[] intensities = {10, 50};
        BufferedImage image = new BufferedImage(
                3,
                1,
                BufferedImage.TYPE_BYTE_INDEXED,
                new IndexColorModel(8, 2, intensities, intensities, new byte[2], 1));
        image.getRaster().setSample(2, 0, 0, 1);

        assertRendersAs(
                Photo.read(TestImages.encodeWithImageIo(image, format), format),
                createRgbRow(10, 10, 0, 10, 10, 0, 128, 128, 128));
    }

    @Test
    void opaqueAlphaChannelChangesNoPixel() throws IOException {
        Image noise = Image.rgb(64, 48, TestImages.createNoise(3 * 64, 48, 1).pixels());
        BufferedImage image = new BufferedImage(64, 48, BufferedImage.TYPE_4BYTE_ABGR);
        image.getRaster().setDataElements(0, 0, 64, 48, addOpaqueAlpha(noise).pixels());
        Photo withAlpha = Photo.read(TestImages.encodeWithImageIo(image, "png"), "with");
        Photo withoutAlpha = Photo.read(TestImages.encode(noise, ".png"), "without");

        for (Rendering rendering : Rendering.values()) {
            assertThat(withAlpha.render(Similarity.IDENTITY, 64, 48, rendering))
                    .isEqualTo(withoutAlpha.render(Similarity.IDENTITY, 64, 48, rendering));
        }
    }

    private static Image addOpaqueAlpha(Image image) {
        byte[] rgb = image.pixels();
        return TestImages.createGray(4 * rgb.length / 3, 1, (i, y) -> i % 4 == 3 ? 255 : rgb[i / 4 * 3 + i % 4]);
    }
}
