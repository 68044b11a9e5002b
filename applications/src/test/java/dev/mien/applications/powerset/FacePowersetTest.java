package dev.mien.applications.powerset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.applications.age.AgeBand;
import dev.mien.applications.dataset.Columns;
import dev.mien.applications.dataset.Extraction;
import dev.mien.applications.dataset.FaceDataset;
import dev.mien.applications.dataset.LabelledPhoto;
import dev.mien.classifiers.Attribute;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.evaluation.Evaluation;
import dev.mien.classifiers.powerset.AttributedFeatures;
import dev.mien.classifiers.powerset.AttributesPowerset;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import dev.mien.features.FacePipeline;
import dev.mien.features.photo.Photo;
import dev.mien.testing.Portrait;
import dev.mien.testing.RandomArrays;
import dev.mien.testing.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FacePowersetTest {
    private static final Attribute ADULT =
            Columns.attribute("Age").map("adult", age -> Integer.parseInt(age) < 18 ? "no" : "yes");

    @TempDir
    Path directory;

    @Test
    void loadedModelDescribesPhoto() throws IOException {
        FacePipeline pipeline = BoxPipelines.paper();
        Photo photo = Photo.read(Portrait.readJpeg(), "portrait");
        FeatureVector portrait = pipeline.features(photo, pipeline.detect(photo).get(0));
        Random random = new Random(1);
        LabelledFeatures faces = LabelledFeatures.of(IntStream.range(0, 20)
                .mapToObj(n -> {
                    float[] values = RandomArrays.generateGaussian(625, random);
                    portrait.values().addTo(values, n % 2);
                    return new Sample(
                            FeatureVector.of(pipeline.space(), values), n % 2 == 0 ? "noise" : "face", "p" + n);
                })
                .toList());
        AttributesPowerset powerset = AttributesPowerset.trainer().train(AttributedFeatures.of("kind", faces));
        FacePowerset.of(pipeline, powerset).save(directory.resolve("kind.mien"));

        try (FacePowerset loaded = FacePowerset.load(directory.resolve("kind.mien"))) {
            assertThat(loaded.describe(photo)).singleElement().satisfies(description -> {
                assertThat(description.face().box().contains(Portrait.EYES.left()))
                        .isTrue();
                assertThat(description.attributes().of("kind").best().label()).isEqualTo("face");
                assertThat(description.attributes().combinations())
                        .isEqualTo(powerset.predict(portrait).combinations());
            });
        }
        assertThatThrownBy(() -> FacePowerset.of(BoxPipelines.textured(), powerset))
                .hasMessageContaining("another pipeline");
    }

    @Test
    void columnValuesAreNormalizedAndBlanksAreUnknown() throws IOException {
        FeatureVector features = FeatureVector.of(FeatureSpace.of("any", 1, 1), 1);
        LabelledFeatures faces =
                LabelledFeatures.of(readCsv("a.jpg,f,Red,7", "b.jpg,m,red ,old", "c.jpg,m,Red,40", "d.jpg,f").stream()
                        .map(photo -> new Sample(features, photo.label(), "", photo.columns()))
                        .toList());
        AttributedFeatures attributed = AttributedFeatures.of("gender", faces)
                .with(Columns.attribute("Hair color"))
                .with(AgeBand.of(Columns.attribute("age")));

        assertThat(attributed.values("Hair color")).containsExactly("red", "red", "red", "unknown");
        assertThat(attributed.values("age band")).containsExactly("3 to 7", "unknown", "37 to 65", "unknown");
    }

    @Test
    void classifiesGenderAndAdulthoodOnRealFaces() throws IOException {
        List<LabelledPhoto> photos = FaceDataset.csv(TestData.resolvePath("utkface/labels.csv"), "gender")
                .photos();
        Extraction extraction =
                FaceDataset.of(photos.subList(0, 1500)).cropped().extract(BoxPipelines.paper());
        AttributedFeatures faces =
                AttributedFeatures.of("gender", extraction.features()).with(ADULT);
        AttributedFeatures test = faces.select(face -> face >= 1000);

        AttributesPowerset model =
                AttributesPowerset.trainer().components(32, 128).train(faces.select(face -> face < 1000));

        Evaluation gender = Evaluation.of(model.classifier("gender"), test.faces(), Batch.serial());
        assertThat(gender.top1()).isGreaterThan(0.75);
        assertThat(gender.reliability().error()).isLessThan(0.06);
        assertThat(IntStream.range(0, test.size())
                        .filter(face -> model.predict(
                                        test.faces().samples().get(face).features())
                                .of("adult")
                                .best()
                                .label()
                                .equals(test.values("adult").get(face))))
                .hasSizeGreaterThan(440);
    }

    private List<LabelledPhoto> readCsv(String... rows) throws IOException {
        Path file = directory.resolve("labels.csv");
        Files.writeString(file, "file,gender,Hair Color,age\n" + String.join("\n", rows));
        return FaceDataset.csv(file, "gender").photos();
    }
}
