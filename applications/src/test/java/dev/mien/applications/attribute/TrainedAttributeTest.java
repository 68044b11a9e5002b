package dev.mien.applications.attribute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.core.batch.Batch;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.texture.Pixels;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainedAttributeTest {
    private static final int IMAGE_SIZE = 32;

    @TempDir
    Path directory;

    @Test
    void summarizesModelAndWritesReportWithReliabilityPlot() throws IOException {
        FacePipeline pipeline = FacePipeline.builder()
                .aligner(FaceAligner.box(8))
                .extractor(Pixels.raw())
                .build();
        Random random = new Random(1);
        List<LabelledPhoto> photos = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            photos.add(LabelledPhoto.of(writeNoiseImage(i + ".png", random), i % 2 == 0 ? "even" : "odd"));
        }

        TrainedAttribute trained = AttributeTrainer.builder()
                .pipeline(pipeline)
                .batch(Batch.serial())
                .build()
                .train(FaceDataset.of(photos).cropped());
        trained.evaluation().writeHtml(directory.resolve("report.html"));

        assertThat(trained.toString())
                .startsWith("TrainedAttribute[model=FaceClassifier[labelCount=2,")
                .endsWith("faces=Extraction[photoCount=20, skippedCount=0]]");
        assertThat(directory.resolve("report.html"))
                .content()
                .contains("Calibration plot", ">100%</text>", "<circle", "Confidence threshold");
    }

    private Path writeNoiseImage(String name, Random random) throws IOException {
        BufferedImage image = new BufferedImage(IMAGE_SIZE, IMAGE_SIZE, BufferedImage.TYPE_INT_RGB);
        image.setRGB(
                0,
                0,
                IMAGE_SIZE,
                IMAGE_SIZE,
                random.ints(IMAGE_SIZE * IMAGE_SIZE).toArray(),
                0,
                IMAGE_SIZE);
        Path file = directory.resolve(name);
        ImageIO.write(image, "png", file.toFile());
        return file;
    }
}
