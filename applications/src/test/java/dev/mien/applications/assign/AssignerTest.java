package dev.mien.applications.assign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.testing.RandomArrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AssignerTest {
    /** Each face is a letter, compatible with the names that start with it. Names that start with X are unknown. */
    private static final Compatibility<Character> INITIAL_LETTER_COMPATIBILITY = new Compatibility<>() {
        @Override
        public boolean isKnownName(String name) {
            return !name.startsWith("X");
        }

        @Override
        public double[][] scores(List<Character> faces, List<String> names) {
            return faces.stream()
                    .map(face -> names.stream()
                            .mapToDouble(name -> isKnownName(name) ? (name.indexOf(face) == 0 ? 1 : -8) : 0)
                            .toArray())
                    .toArray(double[][]::new);
        }
    };

    private static final Assigner<Character> ASSIGNER =
            Assigner.builder().compatibility(INITIAL_LETTER_COMPATIBILITY).build();

    private static List<String> getAssignedNames(Assignment assignment) {
        return assignment.faces().stream()
                .map(answer -> answer.name().orElse("-"))
                .toList();
    }

    @Test
    void faceCountAndNameCountMayDiffer() {
        assertThat(getAssignedNames(ASSIGNER.assign(List.of('C', 'Q', 'D'), List.of("Dr. Dana Smith", "Chris"))))
                .containsExactly("Chris", "-", "Dr. Dana Smith");
        assertThat(ASSIGNER.assign(List.of('D'), List.of("Ann", "Dana", "Bo")).unplaced())
                .containsExactly("Ann", "Bo");
        assertThat(ASSIGNER.assign(List.of(), List.of("Ann")).unplaced()).containsExactly("Ann");
        assertThat(ASSIGNER.assign(List.of('D'), List.of()).faces())
                .containsExactly(new Assignment.Answer(Optional.empty(), 1, Optional.empty()));
    }

    @Test
    void tiedNamesStayUnassignedUnlessIdentical() {
        Assignment tied = ASSIGNER.assign(List.of('D', 'D'), List.of("Dana", "Dora"));

        assertThat(getAssignedNames(tied)).containsExactly("-", "-");
        assertThat(tied.faces().get(0).confidence()).isCloseTo(0.5, within(0.02));
        assertThat(tied.faces().get(0).guess()).isPresent();
        assertThat(getAssignedNames(ASSIGNER.assign(List.of('D', 'D'), List.of("Dana", "Dana"))))
                .containsExactly("Dana", "Dana");
    }

    @Test
    void incompatibleNameStaysUnassigned() {
        Assignment.Answer answer =
                ASSIGNER.assign(List.of('D'), List.of("Ann")).faces().get(0);

        assertThat(answer.guess()).isEmpty();
        assertThat(answer.confidence()).isCloseTo(1 / (1 + 19 * Math.exp(-8)), within(1e-9));
    }

    @Test
    void unknownNameIsAssignedByEliminationAndReported() {
        Assignment assignment = ASSIGNER.assign(List.of('Q', 'D'), List.of("Dana", "Xiu"));

        assertThat(getAssignedNames(assignment)).containsExactly("Xiu", "Dana");
        assertThat(assignment.unknown()).containsExactly("Xiu");
    }

    /** Each name is a Gaussian cluster on a circle. The model has three names, and the examples have two others. */
    @Test
    void exampleCompatibilityScoresNamesOutsideModelLabels() {
        Random random = new Random(1);
        Function<Integer, Sample> sampleAtAngle = degrees -> {
            float[] values = RandomArrays.generateGaussian(10, random);
            values[0] += (float) (5 * Math.cos(Math.toRadians(degrees)));
            values[1] += (float) (5 * Math.sin(Math.toRadians(degrees)));
            return new Sample(
                    FeatureVector.of(FeatureSpace.of("circle", 1, 10), values),
                    degrees == 60 ? "Zo\u00eb" : "n" + (char) ('a' + degrees / 60),
                    "" + random.nextLong());
        };
        PairwiseAttributeModel model = PairwiseAttributeModel.trainer()
                .train(LabelledFeatures.of(IntStream.range(0, 60)
                        .mapToObj(i -> sampleAtAngle.apply(i % 3 * 120))
                        .toList()));
        ExampleCompatibility examples = ExampleCompatibility.of(
                model,
                LabelledFeatures.of(IntStream.range(0, 40)
                        .mapToObj(i -> sampleAtAngle.apply(60 + i % 2 * 120))
                        .toList()));
        List<FeatureVector> faces = List.of(
                sampleAtAngle.apply(180).features(), sampleAtAngle.apply(60).features());

        assertThat(getAssignedNames(
                        Assigner.builder().compatibility(examples).build().assign(faces, List.of("ZOE", "nd"))))
                .containsExactly("nd", "ZOE");
        assertThat(examples.medianCosine(faces.get(1), "Zoe").orElseThrow()).isBetween(0.7, 1.0);
        assertThat(examples.medianCosine(faces.get(1), "Ann")).isEmpty();
    }
}
