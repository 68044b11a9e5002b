package dev.mien.classifiers.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.image.Box;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlsrTest {
    private static final LabelledFeatures GALLERY = SyntheticFaces.generateGallery(4, 3);
    private static final FeatureVector FACE = SyntheticFaces.generateFace(1, 9);

    private static List<PatchVote.Fate> computeFates(AlsrTrainer.Builder trainer, FeatureVector face) {
        return trainer.build().train(GALLERY).votes(face).stream()
                .map(PatchVote::fate)
                .toList();
    }

    @Test
    void patchesVoteForTheirSourceLabelAndSumToContributions() {
        Alsr model = SyntheticFaces.createTrainerBuilder().build().train(GALLERY);
        FeatureVector composite = SyntheticFaces.spliceAtRow(FACE, SyntheticFaces.generateFace(3, 9), 18);

        List<PatchVote> votes = model.votes(composite);

        assertThat(votes.get(19).box()).isEqualTo(new Box(18, 24, 6, 6));
        assertThat(votes.subList(0, 12)).allMatch(patch -> patch.votes().get("p1") == 1);
        assertThat(votes.subList(12, 20)).allMatch(patch -> patch.votes().get("p3") == 1);
        assertThat(votes.stream()
                        .mapToDouble(patch -> patch.votes().getOrDefault("p3", 0.0))
                        .sum())
                .isCloseTo(model.examine(composite).contributions().get("p3"), within(1e-9));
        assertThat(model.examine(composite).answer()).contains("p1");
        assertThat(model.withMask(FaceMask.parse("....\r\n".repeat(3) + "####\n".repeat(2)))
                        .examine(composite)
                        .answer())
                .contains("p3");
    }

    @Test
    void patchMatchesOnlyWithinNeighborhood() {
        float[] pixels = SyntheticFaces.generateFace(1, 0).toArray();
        FeatureVector shifted = SyntheticFaces.renderImage((x, y) -> pixels[(y + 18) % 30 * SyntheticFaces.WIDTH + x]);
        IntFunction<Long> exactMatches = side ->
                SyntheticFaces.createTrainerBuilder()
                        .neighbours(side, 0.9999)
                        .build()
                        .train(GALLERY)
                        .votes(shifted)
                        .stream()
                        .filter(patch -> patch.votes().equals(Map.of("p1", 1.0)))
                        .count();

        assertThat(IntStream.of(3, 5, 7).mapToObj(exactMatches)).containsExactly(0L, 12L, 20L);
    }

    @Test
    void mirroredQueryMatchesOnlyMirroredGallery() {
        float[] pixels = SyntheticFaces.generateFace(2, 0).toArray();
        FeatureVector mirrored = SyntheticFaces.renderImage((x, y) -> pixels[(y + 1) * SyntheticFaces.WIDTH - 1 - x]);
        AlsrTrainer.Builder strict = SyntheticFaces.createTrainerBuilder().neighbours(1, 0.9999);

        assertThat(computeFates(strict.mirrored(true), mirrored)).containsOnly(PatchVote.Fate.VOTED);
        assertThat(computeFates(strict.mirrored(false), mirrored)).containsOnly(PatchVote.Fate.UNMATCHED);
    }

    @Test
    void constantAndOutlierPatchesDoNotVote() {
        FeatureVector gray = SyntheticFaces.renderImage((x, y) -> 0.5);
        FeatureVector checkerboard = SyntheticFaces.renderImage((x, y) -> (x + y) % 2);

        assertThat(computeFates(SyntheticFaces.createTrainerBuilder(), SyntheticFaces.spliceAtRow(gray, FACE, 6)))
                .startsWith(PatchVote.Fate.FLAT)
                .filteredOn(PatchVote.Fate.VOTED::equals)
                .hasSize(16);
        List<PatchVote.Fate> fates = computeFates(
                SyntheticFaces.createTrainerBuilder().stopList(10, 0, 0, 0.2),
                SyntheticFaces.spliceAtRow(checkerboard, FACE, 6));
        assertThat(fates.subList(0, 4)).containsOnly(PatchVote.Fate.STOPPED);
        assertThat(fates.subList(4, 20)).containsOnly(PatchVote.Fate.VOTED);
    }

    @Test
    void discPatchExcludesCornerPixels() {
        float[] pixels = SyntheticFaces.generateFace(1, 0).toArray();
        FeatureVector marked = SyntheticFaces.renderImage(
                (x, y) -> x % 6 == 5 && y % 6 == 5 ? 1 : pixels[y * SyntheticFaces.WIDTH + x]);
        AlsrTrainer.Builder strict = SyntheticFaces.createTrainerBuilder().neighbours(1, 0.9999);

        assertThat(computeFates(strict.discs(6, 1), marked)).containsOnly(PatchVote.Fate.VOTED);
        assertThat(computeFates(strict.squares(6, 1), marked)).containsOnly(PatchVote.Fate.UNMATCHED);
    }

    @Test
    void learnedMaskSelectsDiscriminativeRegion() {
        LabelledFeatures gallery = SyntheticFaces.generateGallery(
                5,
                4,
                (person, imageIndex) -> SyntheticFaces.spliceAtRow(
                        SyntheticFaces.generateFace(person, imageIndex),
                        SyntheticFaces.generateFace(50 + 9 * person + imageIndex, 0),
                        12));

        assertThat(SyntheticFaces.createTrainerBuilder()
                        .learnMask(0.4)
                        .build()
                        .train(gallery)
                        .mask())
                .isEqualTo(FaceMask.parse("####\n".repeat(2) + "....\n".repeat(3)));
    }

    @Test
    void incrementallyUpdatedIndexMatchesRebuiltIndex(@TempDir Path directory) throws IOException {
        Alsr updated = SyntheticFaces.createTrainerBuilder()
                .build()
                .train(SyntheticFaces.generateGallery(3, 90))
                .enrol("Dana", List.of(SyntheticFaces.generateFace(7, 0)))
                .without("p2");
        ModelFile.save(updated, Codecs.installed(), directory.resolve("a"));

        Alsr loaded = ModelFile.load(Alsr.class, Codecs.installed(), directory.resolve("a"));

        assertThat(updated.votes(SyntheticFaces.generateFace(7, 9)))
                .isEqualTo(loaded.votes(SyntheticFaces.generateFace(7, 9)));
        assertThat(updated.examine(SyntheticFaces.generateFace(7, 9)).answer()).contains("Dana");
    }

    @Test
    void rejectsInvalidSettingsAndReportsTheirValues() {
        Map<String, ThrowingCallable> invalidCalls = Map.of(
                "exceeds the 24x30 image",
                        () -> SyntheticFaces.createTrainerBuilder()
                                .squares(25, 1)
                                .build(),
                "expected the grid's 5 rows and 4 columns",
                        () -> SyntheticFaces.createTrainerBuilder()
                                .mask(FaceMask.all(4, 5))
                                .build(),
                "must be an odd number",
                        () -> SyntheticFaces.createTrainerBuilder().neighbours(4, 0.5),
                "the 9900 pixels of a 90x110 face",
                        () -> AlsrTrainer.lfw143().build().train(GALLERY),
                "mask line is \"#x\"", () -> FaceMask.parse("##\n#x"),
                "no enabled cell", () -> FaceMask.parse(".."));

        invalidCalls.forEach((message, call) ->
                assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message));
    }

    @Test
    void provenanceUsesStableParameterText() {
        Alsr model = SyntheticFaces.createTrainerBuilder()
                .stopList(10, 0.1, 0.2, 0.3)
                .build()
                .train(GALLERY);

        assertThat(model.provenance().parameters())
                .containsEntry("grid", "Cells[rows=5, columns=4, border=0], Shape[side=6, stride=1, disc=false]")
                .containsEntry(
                        "selection",
                        "PatchRules[neighbourhood=3, similarity=0.55, shortlist=80, atoms=4, mirrored=true]")
                .containsEntry("voting", "Voting[concentration=0.1, cut=0.1, majority=false]")
                .containsEntry("stopList", "Settings[words=10, commonest=0.1, rarest=0.2, farthest=0.3]");
    }

    @Test
    void ranksByVotesWhenNoCalibrationProbeVotes() {
        Alsr strict = SyntheticFaces.createTrainerBuilder()
                .neighbours(1, 0.9999)
                .build()
                .train(GALLERY);

        assertThat(strict.examine(SyntheticFaces.generateFace(2, 0)).answer()).contains("p2");
    }

    @Test
    void duplicateUnderTwoLabelsDoesNotInflateRejectionThreshold() {
        List<Sample> samples =
                new ArrayList<>(SyntheticFaces.generateGallery(10, 3).samples());
        samples.add(samples.get(0).withLabel("p5"));

        SparseRepClassifier model = SyntheticFaces.createTrainerBuilder()
                .build()
                .rejectingStrangers(0.05)
                .train(LabelledFeatures.of(samples));

        assertThat(model.examine(FACE).answer()).contains("p1");
    }

    @Test
    void probeExcludesNearDuplicatesRegardlessOfPersonId() {
        List<Sample> samples = new ArrayList<>(GALLERY.samples());
        float[] pixels = samples.get(0).features().toArray();
        samples.add(new Sample(
                SyntheticFaces.renderImage((x, y) -> 0.1 + pixels[y * SyntheticFaces.WIDTH + x]),
                "p0",
                "a brighter copy"));
        LabelledFeatures data = LabelledFeatures.of(samples);

        Probe first = Probe.sampleProbes(data, Gallery.of(data), 99, 0).stream()
                .filter(probe -> probe.faceIndex() == 0)
                .findFirst()
                .orElseThrow();

        assertThat(IntStream.range(0, 13).filter(first.faceFilter().negate())).containsExactly(0, 12);
    }

    @Test
    void rejectsTransposedImageDimensions() {
        FeatureSpace transposed = FeatureSpace.of("pixels-30x24-raw", 1, 720);
        LabelledFeatures data = GALLERY.map(face ->
                face.withFeatures(new FeatureVector(transposed, face.features().values())));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> SyntheticFaces.createTrainerBuilder().build().train(data))
                .withMessageContaining("a 24x30 face");
    }
}
