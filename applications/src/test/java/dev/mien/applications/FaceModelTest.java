package dev.mien.applications;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.applications.names.NameMap;
import dev.mien.applications.names.NameOdds;
import dev.mien.applications.powerset.FacePowerset;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.Ranking;
import dev.mien.core.image.Box;
import dev.mien.core.image.Face;
import dev.mien.core.store.ModelFile;
import dev.mien.core.store.ModelFileException;
import dev.mien.features.photo.Photo;
import dev.mien.testing.Portrait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loads each type of saved model from the format-1 fixtures, and runs it in an analyzer. */
class FaceModelTest {
    private static final Face FACE = new Face(new Box(100, 70, 100, 100), Portrait.EYES, 1);

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "one-against-all, FaceClassifier",
        "alsr, FaceClassifier",
        "ordinal, FaceRegressor",
        "powerset, FacePowerset",
        "verifier, FaceVerifier"
    })
    void loadsAndSavesEveryModelType(String fixtureName, String typeName) throws IOException {
        FaceModel model = FaceModel.load(resolveFixture(fixtureName));
        Path copy = directory.resolve("copy.mien");

        model.withPipeline(model.pipeline()).save(copy);

        assertThat(model.getClass().getSimpleName()).isEqualTo(typeName);
        assertThat(model.toString()).startsWith(typeName + "[");
        assertThat(model.predictor().space()).isEqualTo(model.pipeline().space());
        assertThat(FaceModel.load(copy)).hasSameClassAs(model);
    }

    @Test
    void loadingAnalyzerAsModelNamesCorrectLoader() {
        assertThatThrownBy(() -> FaceModel.load(resolveFixture("analyzer")))
                .isInstanceOf(ModelFileException.class)
                .hasMessageContainingAll("analyzer.mien", "ModelFile.load(FaceAnalyzer.class");
    }

    @Test
    void analyzerMatchesClassifierGalleryAndRegressor() throws IOException {
        FaceClassifier classifier = FaceClassifier.load(resolveFixture("one-against-all"));
        FaceClassifier gallery = FaceClassifier.load(resolveFixture("alsr"));
        FaceRegressor regressor = FaceRegressor.load(resolveFixture("ordinal"));
        FaceAnalyzer analyzer = FaceAnalyzer.builder()
                .attribute("mouth", classifier)
                .attribute("identity", gallery)
                .age(regressor)
                .build();
        Photo photo = readPortrait();

        FaceReport report = analyzer.analyze(photo, FACE);

        assertThat(report.ranking("mouth")).isEqualTo(classifier.rank(photo, FACE));
        assertThat(report.ranking("identity")).isEqualTo(gallery.rank(photo, FACE));
        assertThat(report.age().years())
                .isEqualTo(regressor.estimate(photo, FACE).value());
        assertThat(analyzer).hasToString("FaceAnalyzer[categorical=[identity, mouth], numeric=[age]]");
    }

    @Test
    void powersetAddedUnderItsAttributeNameRanksThatAttribute() throws IOException {
        FacePowerset powerset = FacePowerset.load(resolveFixture("powerset"));
        String attribute = powerset.powerset().attributes().get(1);
        Photo photo = readPortrait();

        FaceReport report =
                FaceAnalyzer.builder().attribute(attribute, powerset).build().analyze(photo, FACE);

        assertThat(report.rankings())
                .isEqualTo(Map.of(attribute, powerset.predict(photo, FACE).of(attribute)));
    }

    @Test
    void powersetAddedUnderAnotherNameRanksEveryAttribute() throws IOException {
        FacePowerset powerset = FacePowerset.load(resolveFixture("powerset"));
        Photo photo = readPortrait();
        Map<String, Ranking> expected = powerset.powerset().attributes().stream()
                .collect(Collectors.toMap(attribute -> "joint_" + attribute, powerset.predict(photo, FACE)::of));
        Path file = directory.resolve("analyzer.mien");

        ModelFile.save(FaceAnalyzer.builder().attribute("joint", powerset).build(), FacePowerset.codecs(), file);
        FaceAnalyzer analyzer = ModelFile.load(FaceAnalyzer.class, FacePowerset.codecs(), file);

        assertThat(analyzer.categoricalAttributes()).containsExactlyInAnyOrderElementsOf(expected.keySet());
        assertThat(analyzer.analyze(photo, FACE).rankings()).isEqualTo(expected);
    }

    @Test
    void analyzerRejectsCollidingAttributeNames() throws IOException {
        FacePowerset powerset = FacePowerset.load(resolveFixture("powerset"));
        String name = "joint_" + powerset.powerset().attributes().get(0);
        FaceAnalyzer.Builder builder = FaceAnalyzer.builder()
                .attribute("joint", powerset)
                .attribute(name, FaceRegressor.load(resolveFixture("ordinal")));

        assertThatIllegalArgumentException().isThrownBy(builder::build).withMessageContaining(name);
    }

    @Test
    void analyzerRejectsVerifier() throws IOException {
        FaceModel verifier = FaceModel.load(resolveFixture("verifier"));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> FaceAnalyzer.builder().attribute("identity", verifier))
                .withMessageContainingAll("\"identity\"", "Verifier");
    }

    @Test
    void nameOddsToStringGivesWeightsAndStatistics() throws IOException {
        assertThat(ModelFile.load(NameOdds.class, FaceModel.codecs(), resolveFixture("name-odds"))
                        .toString())
                .startsWith("NameOdds[weight=")
                .contains("NameStatistics[");
    }

    @Test
    void nameMapToStringGivesNameCount() throws IOException {
        PairwiseAttributeModel model = (PairwiseAttributeModel)
                FaceModel.load(resolveFixture("pairwise")).predictor();

        assertThat(NameMap.of(model))
                .hasToString("NameMap[nameCount=" + model.labels().size() + "]");
    }

    private static Photo readPortrait() throws IOException {
        return Photo.read(Portrait.readJpeg(), "portrait");
    }

    private static Path resolveFixture(String name) {
        return Path.of("src", "test", "resources", "format-1", name + ".mien");
    }
}
