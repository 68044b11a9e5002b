package dev.mien.classifiers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.classifiers.pairwise.PairwiseAttributeModel;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.testing.RandomArrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelCaseTest {
    private static final FeatureSpace SPACE = FeatureSpace.of("gaussian-clusters", 1, 20);

    @ParameterizedTest
    @ValueSource(strings = {"NO,YES", "no,Yes", "ann,Bo,cy,DI,ed,Flo"})
    void letterCaseAffectsNeitherFoldsNorProbabilities(String spellings) {
        LabelledFeatures data = createSamples(List.of(spellings.split(",")));
        LabelledFeatures lowerCase =
                data.map(face -> face.withLabel(face.label().toLowerCase(Locale.ROOT)));

        assertThat(Folds.of(data, Folds.COUNT, 1)).isEqualTo(Folds.of(lowerCase, Folds.COUNT, 1));
        for (Trainer<?> trainer : List.of(OneAgainstAll.trainer(), PairwiseAttributeModel.trainer())) {
            Classifier actual = trainer.train(data);
            Classifier expected = trainer.train(lowerCase);
            for (Sample face : data.samples()) {
                assertThat(actual.rank(face.features()).probability(face.label()))
                        .isCloseTo(
                                expected.rank(face.features())
                                        .probability(face.label().toLowerCase(Locale.ROOT)),
                                within(1e-4));
            }
        }
    }

    private static LabelledFeatures createSamples(List<String> labels) {
        Random random = new Random(1);
        return LabelledFeatures.of(IntStream.range(0, 21 * labels.size() + 1)
                .mapToObj(face -> {
                    float[] values = RandomArrays.generateGaussian(SPACE.length(), random);
                    values[face % labels.size()] += 1.5f;
                    return new Sample(FeatureVector.of(SPACE, values), labels.get(face % labels.size()), "p" + face);
                })
                .toList());
    }
}
