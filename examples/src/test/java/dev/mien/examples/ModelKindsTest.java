package dev.mien.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.mien.applications.FaceClassifier;
import dev.mien.applications.dataset.Columns;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.powerset.FacePowerset;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.classifiers.powerset.AttributedFeatures;
import dev.mien.classifiers.powerset.AttributesPowerset;
import dev.mien.core.FeatureVector;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.texture.Hog;
import dev.mien.features.texture.Pixels;
import dev.mien.models.BundledDetector;
import dev.mien.models.Pretrained;
import dev.mien.testing.Portrait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code describe} and {@code evaluate} on the kinds of saved model that {@code train} does not produce. */
class ModelKindsTest {
    @TempDir
    Path directory;

    @Test
    void powersetReportsEveryAttributeAndEvaluatesSelectedOne() throws IOException {
        Path csvFile = writeDataset();
        Path modelFile = directory.resolve("powerset.mien");
        FacePipeline pipeline =
                Pretrained.pipeline().toBuilder().extractor(Hog.standard()).build();
        AttributedFeatures faces = AttributedFeatures.of(
                        "pose",
                        FaceDataset.csv(csvFile, "pose").extract(pipeline).features())
                .with(Columns.attribute("parity"));
        FacePowerset.of(pipeline, AttributesPowerset.trainer().train(faces)).save(modelFile);

        assertThat(MainTest.runCommand("describe", "--model", modelFile).out()).contains("pose: high", "; parity: ");
        JsonObject marginals = JsonParser.parseString(MainTest.runCommand("describe", "--json", "--model", modelFile)
                        .out())
                .getAsJsonObject()
                .getAsJsonArray("faces")
                .get(0)
                .getAsJsonObject()
                .getAsJsonObject("marginals");
        assertThat(marginals.keySet()).containsExactly("pose", "parity");
        assertThat(MainTest.runCommand("evaluate", csvFile, "--label", "pose", "--model", modelFile)
                        .out())
                .contains("24 faces: top-1 100.0%");
        assertThat(MainTest.runCommand("evaluate", csvFile, "--model", modelFile)
                        .err())
                .contains("--label is label", "[pose, parity]");
    }

    @Test
    void boxModelAcceptsOnlyItsOwnDetector() throws IOException {
        Path modelFile = directory.resolve("box.mien");
        FacePipeline pipeline = FacePipeline.builder()
                .detector(BundledDetector.detector().withSmallestFace(0.2))
                .aligner(FaceAligner.box(8))
                .extractor(Pixels.raw())
                .build();
        Random random = new Random(1);
        LabelledFeatures samples = LabelledFeatures.of(IntStream.range(0, 20)
                .mapToObj(i -> {
                    float[] values = new float[pipeline.space().length()];
                    values[i % 2] = 1 + random.nextFloat();
                    return new Sample(FeatureVector.of(pipeline.space(), values), "label " + i % 2, "person " + i);
                })
                .toList());
        FaceClassifier.of(pipeline, OneAgainstAll.trainer().train(samples)).save(modelFile);

        MainTest.CommandResult refused = MainTest.runCommand("describe", "--model", modelFile, "--detector", "haar");

        assertThat(refused.exitStatus()).isEqualTo(2);
        assertThat(refused.err()).contains("box.mien was trained on the bounding boxes of another detector");
        assertThat(MainTest.runCommand("describe", "--model", modelFile, "--detector", "bundled")
                        .out())
                .contains("1 face");
    }

    @Test
    void verifierIsRejectedWithExpectedKinds() throws IOException {
        Path modelFile = directory.resolve("verifier.mien");
        Pretrained.verifier().save(modelFile);

        for (MainTest.CommandResult result : List.of(
                MainTest.runCommand("describe", "--model", modelFile),
                MainTest.runCommand("evaluate", directory, "--model", modelFile))) {
            assertThat(result.exitStatus()).isOne();
            assertThat(result.err()).contains("FaceVerifier", "expected a classifier, a regressor or a powerset");
        }
    }

    /** Writes copies of the portrait whose eye coordinates are lower for the pose "low", so the poses are separable. */
    private Path writeDataset() throws IOException {
        StringBuilder rows = new StringBuilder("file,pose,parity,left_eye_x,left_eye_y,right_eye_x,right_eye_y\n");
        for (int i = 0; i < 24; i++) {
            Files.write(directory.resolve(i + ".jpg"), Portrait.readJpeg());
            int eyeY = i < 12 ? 101 : 150;
            rows.append("%d.jpg,%s,%d,%d,%d,167,%d\n"
                    .formatted(i, i < 12 ? "high" : "low", i % 2, 96 + 3 * (i % 12), eyeY, eyeY));
        }
        return Files.writeString(directory.resolve("labels.csv"), rows);
    }
}
