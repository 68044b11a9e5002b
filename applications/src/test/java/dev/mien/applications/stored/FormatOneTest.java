package dev.mien.applications.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.FaceModel;
import dev.mien.applications.powerset.FacePowerset;
import dev.mien.applications.verify.FaceVerifier;
import dev.mien.core.store.ModelFile;
import dev.mien.features.llc.Codebook;
import dev.mien.testing.StoredNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Format-1 files must load and reproduce their golden outputs with every kernel implementation and Java
 * version.
 */
@ExtendWith(FixtureNetworkCacheExtension.class)
class FormatOneTest {
    private static final String FIXTURES = "dev.mien.applications.stored.ModelFixtures#all";
    private static final double TOLERANCE = 1e-3;

    @ParameterizedTest
    @MethodSource(FIXTURES)
    <T> void fixtureAndRoundTripCopyMatchGoldenOutputs(ModelFixture<T> fixture) throws IOException {
        Map<String, Double> expected =
                ModelOutputs.parse(Files.readAllLines(fixture.goldenFile())).asMap();
        T model = fixture.load(fixture.readBytes());
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        ModelFile.save(model, DeclaredCodecs.codecs(), copy);

        for (T loaded : List.of(model, fixture.load(copy.toByteArray()))) {
            assertThat(fixture.computeOutputs(loaded).asMap())
                    .isNotEmpty()
                    .containsOnlyKeys(expected.keySet())
                    .allSatisfy((name, value) ->
                            assertThat(value).as(name).isCloseTo(expected.get(name), within(TOLERANCE)));
        }
    }

    @ParameterizedTest
    @MethodSource(FIXTURES)
    void referenceImplementationRoundTripsIdenticalBytes(ModelFixture<?> fixture) throws IOException {
        assertThat(StoredNode.read(fixture.readBytes()).toFileBytes()).isEqualTo(fixture.readBytes());
    }

    @Test
    void everyCodecOccursInAFixture() throws IOException {
        Set<String> stored = new TreeSet<>();
        for (ModelFixture<?> fixture : ModelFixtures.all()) {
            StoredNode.read(fixture.readBytes()).listNodes().forEach(node -> stored.add(node.codecId()));
        }

        assertThat(stored)
                .containsExactlyInAnyOrderElementsOf(DeclaredCodecs.codecs().ids());
    }

    @Test
    void everyCodecIsDocumented() {
        assertThat(Path.of("..", "docs", "model-files.md"))
                .content(StandardCharsets.UTF_8)
                .contains(DeclaredCodecs.codecs().ids().stream()
                        .map(id -> "`" + id + "`")
                        .toList());
    }

    @Test
    void everyFixtureFileIsRegistered() {
        assertThat(ModelFixture.DIRECTORY.toFile().list((directory, name) -> name.endsWith(".mien")))
                .containsExactlyInAnyOrderElementsOf(ModelFixtures.all().stream()
                        .map(fixture -> fixture.name() + ".mien")
                        .toList());
    }

    @Test
    void everyFixtureLoadsThroughPublicLoadMethod() throws IOException {
        for (ModelFixture<?> fixture : ModelFixtures.all()) {
            Object model = switch (StoredNode.read(fixture.readBytes()).codecId()) {
                case "face-classifier", "face-regressor" -> FaceModel.load(fixture.modelFile());
                case "face-verifier" -> FaceVerifier.load(fixture.modelFile());
                case "face-powerset" -> FacePowerset.load(fixture.modelFile());
                case "codebook" -> Codebook.load(fixture.modelFile());
                case "face-pipeline", "face-analyzer", "name-odds" ->
                    ModelFile.load(fixture.type(), FaceModel.codecs(), fixture.modelFile());
                default -> fixture.load(fixture.readBytes());
            };

            assertThat(model).isInstanceOf(fixture.type());
        }
    }
}
