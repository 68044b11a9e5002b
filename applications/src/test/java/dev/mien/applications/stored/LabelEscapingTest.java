package dev.mien.applications.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.applications.births.NameStatistics;
import dev.mien.applications.names.NameMap;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.batch.Batch;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.texture.Pixels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelEscapingTest {
    private static final List<String> LABELS = List.of("../../escaped", "</text><script>&", "]]>\u0007");

    @TempDir
    Path directory;

    private static LabelledFeatures createSamples() {
        FacePipeline pipeline = FacePipeline.builder()
                .aligner(FaceAligner.box(8))
                .extractor(Pixels.standardised())
                .build();
        return CartoonFace.extractLabeledFeatures(pipeline, face -> LABELS.get(face.person() % 3));
    }

    @Test
    void labelsDoNotAffectCheckpointPaths() throws IOException {
        Path checkpoint = directory.resolve("a/b/checkpoint");

        PairwiseAttributeModel.trainer().checkpoint(checkpoint).train(createSamples(), Batch.serial());

        try (Stream<Path> files = Files.walk(directory)) {
            assertThat(files.filter(Files::isRegularFile))
                    .hasSizeGreaterThan(3)
                    .allMatch(file ->
                            checkpoint.relativize(file).toString().matches("(\\w\\w.[0-9a-f]{32}|centre)\\.mien"));
        }
    }

    @Test
    void labelsAreEscapedInSvg() throws Exception {
        Files.writeString(directory.resolve("yob2000.txt"), "Ada,F,1");
        Path map = directory.resolve("map.svg");

        NameMap.of(PairwiseAttributeModel.trainer().train(createSamples(), Batch.serial()))
                .writeSvg(map, NameStatistics.read(directory));

        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(map.toFile())
                        .getDocumentElement()
                        .getTextContent())
                .contains(LABELS.get(0), LABELS.get(1), "]]>", "mostly female", "close together");
    }
}
