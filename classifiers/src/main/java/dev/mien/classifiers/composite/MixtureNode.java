package dev.mien.classifiers.composite;

import dev.mien.classifiers.Classifier;
import dev.mien.classifiers.svm.Hyperplane;
import dev.mien.core.FeatureVector;
import dev.mien.core.Ranking;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A node of a hierarchical mixture of experts: inner nodes are gates, and leaves are subgroup regressors. */
sealed interface MixtureNode {
    /** Returns the subgroups of this subtree, given the gate values and the mixture weight of the path to it. */
    Stream<Subgroup> streamSubgroups(FeatureVector features, List<String> values, double weight);

    /** One subgroup's regressor, which predicts the deviation from the subgroup's mean target. */
    record Leaf(Hyperplane regressor, double mean) implements MixtureNode {
        static final Codec<Leaf> CODEC = Codec.of(
                "composite-leaf",
                Leaf.class,
                (leaf, out) -> out.part("regressor", leaf.regressor).number("mean", leaf.mean),
                in -> new Leaf(
                        in.part("regressor", Hyperplane.class), Preconditions.checkFinite("mean", in.number("mean"))));

        @Override
        public Stream<Subgroup> streamSubgroups(FeatureVector features, List<String> values, double weight) {
            return Stream.of(new Subgroup(values, weight, mean + regressor.score(features.values())));
        }
    }

    /** A classifier with one child per label. A hard gate assigns weight 1 to the most probable label. */
    record Gate(Classifier classifier, boolean hard, List<MixtureNode> children) implements MixtureNode {
        static final Codec<Gate> CODEC = Codec.of(
                "composite-gate",
                Gate.class,
                (gate, out) -> out.part("classifier", gate.classifier)
                        .integer("hard", gate.hard ? 1 : 0)
                        .parts("branches", gate.children),
                in -> new Gate(
                        in.part("classifier", Classifier.class),
                        in.integer("hard") != 0,
                        in.parts("branches", MixtureNode.class)));

        public Gate {
            Preconditions.checkArgument(
                    children.size() == classifier.labels().size(),
                    "A gate has %d children; expected labelCount = %d",
                    children.size(),
                    classifier.labels().size());
        }

        @Override
        public Stream<Subgroup> streamSubgroups(FeatureVector features, List<String> values, double weight) {
            Ranking ranking = classifier.rank(features);
            return IntStream.range(0, children.size()).boxed().flatMap(i -> {
                String label = classifier.labels().get(i);
                double gateWeight = hard ? (ranking.best().label().equals(label) ? 1 : 0) : ranking.probability(label);
                return children.get(i)
                        .streamSubgroups(
                                features,
                                Stream.concat(values.stream(), Stream.of(label)).toList(),
                                weight * gateWeight);
            });
        }
    }

    /** Returns the weighted sum of the subgroups' estimates. */
    default double estimate(FeatureVector features) {
        return streamSubgroups(features, List.of(), 1)
                .mapToDouble(subgroup -> subgroup.weight() * subgroup.estimate())
                .sum();
    }
}
