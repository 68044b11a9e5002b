package dev.mien.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.applications.explain.Explainer;
import dev.mien.applications.explain.HeatMap;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.core.Ranking;
import dev.mien.core.image.Box;
import dev.mien.core.image.Face;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import dev.mien.testing.Portrait;
import dev.mien.testing.TestData;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationsTest {
    @Test
    void attributionSumsToScoreDifference() throws IOException {
        FaceClassifier names = Pretrained.names();
        Photo photo = Photo.read(Portrait.readJpeg(), "portrait");
        Photo mirrored = Photo.of(photo.image().mirrored());
        Face face = names.pipeline().detect(photo).get(0);
        Face mirroredFace = names.pipeline().detect(mirrored).get(0);
        HeatMap map = Explainer.of(names)
                .against(List.of(names.pipeline().features(mirrored, mirroredFace)))
                .explain(photo, face, "Mary");
        assertThat(map.total())
                .isCloseTo(
                        computeCenteredLogit(names.rank(photo, face))
                                - computeCenteredLogit(names.rank(mirrored, mirroredFace)),
                        within(1e-4));
    }

    /** Each rectangle covers less than a quarter of the aligned face. */
    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"glasses, 10, 45, 110, 85", "smiling, 25, 95, 95, 135"})
    void attributionConcentratesInAttributeRegion(String attribute, int left, int top, int right, int bottom)
            throws IOException {
        FaceDataset dataset = FaceDataset.csv(TestData.resolvePath("mtfl/labels.csv"), attribute);
        FacePipeline pipeline = Pretrained.pipeline();
        FaceDataset training = FaceDataset.of(Stream.concat(
                        selectPhotos(dataset, "train", "yes").limit(100),
                        selectPhotos(dataset, "train", "no").limit(100))
                .toList());
        Explainer explainer = Explainer.of(FaceClassifier.of(
                pipeline,
                OneAgainstAll.trainer().train(training.extract(pipeline).features())));
        double inside = 0;
        double total = 0;
        for (String label : List.of("yes", "no")) {
            for (LabelledPhoto labeled :
                    selectPhotos(dataset, "test", label).limit(12).toList()) {
                Photo photo = Photo.read(labeled.file());
                Box fullFrame = new Box(0, 0, photo.width(), photo.height());
                HeatMap map = explainer.explain(
                        photo, new Face(fullFrame, labeled.eyes().orElseThrow(), 1), label);
                inside += map.within(left, top, right, bottom);
                total += map.total();
            }
        }
        assertThat(total).isPositive();
        assertThat(inside / total).isGreaterThan(0.65);
    }

    private static Stream<LabelledPhoto> selectPhotos(FaceDataset dataset, String split, String label) {
        return dataset.photos().stream()
                .filter(photo -> photo.columns().get("split").equals(split)
                        && photo.label().equals(label));
    }

    private static double computeCenteredLogit(Ranking ranking) {
        return ranking.entries().stream()
                .mapToDouble(entry -> Math.log(ranking.probability("Mary") / entry.probability()))
                .average()
                .orElseThrow();
    }
}
