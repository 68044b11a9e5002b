package dev.mien.applications.geo.filter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Similarity;
import dev.mien.features.photo.Photo;
import dev.mien.testing.Portrait;
import dev.mien.testing.TestData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FrontalFilterTest {
    @Test
    void svmAcceptsAlignedFacesAndRejectsMisalignedFaces() throws IOException {
        List<LabelledPhoto> photos = FaceDataset.csv(TestData.resolvePath("mtfl/labels.csv"), "pose")
                .filter(photo -> photo.label().equals("frontal"))
                .photos();
        List<FrontalFilter.Example> examples = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            examples.addAll(
                    FrontalFilter.Example.from(Photo.read(photos.get(i).file()), createFace(photos.get(i), 0), i));
        }

        FrontalFilter filter = FrontalFilter.train(examples, 1);

        List<Screening> aligned = new ArrayList<>();
        List<Screening> misaligned = new ArrayList<>();
        for (LabelledPhoto labeled : photos.subList(100, 200)) {
            Photo photo = Photo.read(labeled.file());
            aligned.add(filter.screenFace(photo, createFace(labeled, 0)));
            misaligned.add(filter.screenFace(photo, createFace(labeled, 0.5)));
        }
        assertThat(Collections.frequency(aligned, Screening.ACCEPTED)).isGreaterThan(97);
        assertThat(Collections.frequency(misaligned, Screening.OUTLIER)).isGreaterThan(90);
    }

    @Test
    void duplicatePositivesDoNotCountForTraining() throws IOException {
        Photo photo = Photo.read(Portrait.readJpeg(), "portrait");
        Face face = new Face(new Box(100, 70, 100, 100), Portrait.EYES, 1);

        assertThat(FrontalFilter.canTrain(IntStream.range(0, 30)
                        .mapToObj(i -> FrontalFilter.Example.from(photo, face, i))
                        .flatMap(List::stream)
                        .toList()))
                .isFalse();
    }

    private static Face createFace(LabelledPhoto photo, double verticalOffset) {
        Eyes eyes = photo.eyes().orElseThrow();
        Similarity translation = new Similarity(1, 0, 0, verticalOffset * eyes.distance());
        return new Face(
                new Box(0, 0, 1, 1), new Eyes(translation.apply(eyes.left()), translation.apply(eyes.right())), 1);
    }
}
