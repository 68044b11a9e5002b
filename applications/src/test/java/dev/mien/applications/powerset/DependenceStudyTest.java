package dev.mien.applications.powerset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.classifiers.Attribute;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.evaluation.CrossValidation;
import dev.mien.classifiers.powerset.AttributesPowerset;
import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import dev.mien.core.batch.Batch;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DependenceStudyTest {
    /** The feature's sign encodes the label in 80 faces and is inverted in 20. A stratum of 2 is too small to train. */
    @Test
    void stratumClassifierIsAccurateOnOwnStratumAndInvertedOnReversedStratum() {
        FeatureSpace space = FeatureSpace.of("line", 1, 1);
        List<String> strata = IntStream.range(0, 102)
                .mapToObj(n -> n < 80 ? "plain" : n < 100 ? "reversed" : "small")
                .toList();
        LabelledFeatures features = LabelledFeatures.of(IntStream.range(0, 102)
                .mapToObj(n -> {
                    boolean high = (n % 2 == 0) != strata.get(n).equals("reversed");
                    return new Sample(
                            FeatureVector.of(space, (high ? 5 : -5) + n / 100f),
                            "n" + n % 2,
                            "p" + n,
                            Map.of("stratum", strata.get(n)));
                })
                .toList());

        DependenceStudy study = DependenceStudy.of(
                features,
                Attribute.column("stratum"),
                CrossValidation.withFolds(
                        features, IntStream.range(0, 102).map(n -> n / 2 % 2).toArray()),
                AttributesPowerset.trainer().forLabels(),
                Batch.serial());

        assertThat(study.stratumEvaluations()).containsOnlyKeys("plain", "reversed");
        assertThat(study.toString().lines().map(row -> row.strip().replaceAll(" +", " ")))
                .containsExactly(
                        "Trained on plain reversed small All",
                        "Faces 80 20 2 102",
                        "All 100.0 0.0 100.0 80.4",
                        "plain 100.0 0.0 100.0 80.4",
                        "reversed 0.0 100.0 0.0 19.6",
                        "Own stratum 100.0 100.0 100.0 100.0");
    }
}
