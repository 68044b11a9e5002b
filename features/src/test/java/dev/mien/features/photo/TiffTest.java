package dev.mien.features.photo;

import static dev.mien.features.photo.PhotoReaderTest.assertRejected;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.features.photo.PhotoException.Reason;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.plugins.tiff.TIFFField;
import javax.imageio.plugins.tiff.TIFFTag;
import javax.imageio.plugins.tiff.TIFFTagSet;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;

class TiffTest {
    private static byte[] createTiledTiff(TIFFField... fields) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
        ImageWriteParam options = writer.getDefaultWriteParam();
        options.setTilingMode(ImageWriteParam.MODE_EXPLICIT);
        options.setTiling(32, 32, 0, 0);
        TIFFDirectory directory = new TIFFDirectory(new TIFFTagSet[] {BaselineTIFFTagSet.getInstance()}, null);
        List.of(fields).forEach(directory::addTIFFField);
        BufferedImage image = new BufferedImage(128, 96, BufferedImage.TYPE_3BYTE_BGR);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, directory.getAsMetadata()), options);
        }
        return file.toByteArray();
    }

    private static TIFFField createSubfileTypeField(long bits) {
        TIFFTag tag = BaselineTIFFTagSet.getInstance().getTag(BaselineTIFFTagSet.TAG_NEW_SUBFILE_TYPE);
        return new TIFFField(tag, TIFFTag.TIFF_LONG, 1, new long[] {bits});
    }

    @Test
    void halfOfTiledFileIsReportedAsTruncated() throws IOException {
        byte[] file = createTiledTiff();

        assertThat(Photo.read(file, "a.tif").width()).isEqualTo(128);
        assertRejected(() -> Photo.read(Arrays.copyOf(file, file.length / 2), "a.tif"), Reason.TRUNCATED, "cut short");
    }

    @Test
    void rejectsThumbnailSubfileAndAcceptsPageSubfile() throws IOException {
        byte[] thumbnail =
                createTiledTiff(createSubfileTypeField(BaselineTIFFTagSet.NEW_SUBFILE_TYPE_REDUCED_RESOLUTION));
        byte[] page = createTiledTiff(createSubfileTypeField(BaselineTIFFTagSet.NEW_SUBFILE_TYPE_SINGLE_PAGE));

        assertRejected(() -> Photo.read(thumbnail, "a.nef"), Reason.UNSUPPORTED, "starts with a thumbnail");
        assertThat(Photo.read(page, "a.tif").width()).isEqualTo(128);
    }

    @Test
    void dngIsUnsupported() throws IOException {
        TIFFTag version = new TIFFTag("DNGVersion", 50_706, 1 << TIFFTag.TIFF_BYTE);
        byte[] file = createTiledTiff(new TIFFField(version, TIFFTag.TIFF_BYTE, 4, new byte[] {1, 4, 0, 0}));

        assertRejected(() -> Photo.read(file, "a.dng"), Reason.UNSUPPORTED, "raw file");
    }
}
