package dev.mien.classifiers.powerset;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.store.Codec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Maps class scores to calibrated logits of the combinations, an extension to the paper. A single joint scale leaves an
 * easy attribute underconfident when it is combined with a difficult one. Each marginal is therefore calibrated
 * separately, and the joint distribution is adjusted to it by one pass of iterative proportional fitting. The first
 * attribute is adjusted last, so its marginal matches exactly.
 *
 * @param attributes the calibration of each marginal, in order of application; empty if there is only one attribute
 */
record PowersetCalibration(CombinationIndex combinations, LogitScaling joint, List<LogitScaling> attributes) {
    static final Codec<PowersetCalibration> CODEC = Codec.of(
            "powerset-calibration",
            PowersetCalibration.class,
            (calibration, out) -> out.part("classes", calibration.combinations)
                    .part("joint", calibration.joint)
                    .parts("attributes", calibration.attributes),
            in -> new PowersetCalibration(
                    in.part("classes", CombinationIndex.class),
                    in.part("joint", LogitScaling.class),
                    in.parts("attributes", LogitScaling.class)));

    PowersetCalibration {
        Preconditions.checkArgument(
                joint.classCount() == combinations.size(),
                "The joint calibration has %d classes; expected %d",
                joint.classCount(),
                combinations.size());
        List<Integer> valueCounts =
                attributes.stream().map(LogitScaling::classCount).toList();
        List<Integer> expectedValueCounts = listInApplicationOrder(combinations).stream()
                .map(AttributeMarginal::size)
                .toList();
        Preconditions.checkArgument(
                valueCounts.equals(expectedValueCounts),
                "The marginal calibrations of %s have sizes %s; expected %s",
                combinations.names(),
                valueCounts,
                expectedValueCounts);
    }

    /** Fits the joint and the marginal calibrations to held-out samples. */
    static PowersetCalibration fit(CombinationIndex combinations, List<ScoredSample> samples) {
        LogitScaling joint = LogitScaling.fit(samples, combinations.computePriors());
        List<double[]> logits = samples.stream()
                .map(sample -> joint.computeLogits(sample.scores()))
                .toList();
        List<LogitScaling> attributes = new ArrayList<>();
        for (AttributeMarginal attribute : listInApplicationOrder(combinations)) {
            List<ScoredSample> marginalSamples = IntStream.range(0, samples.size())
                    .mapToObj(n -> new ScoredSample(
                            computeMarginalScores(attribute, attribute.marginalize(logits.get(n))),
                            attribute.getValueIndex(samples.get(n).label())))
                    .toList();
            LogitScaling scaling = LogitScaling.fit(marginalSamples, attribute.priors());
            logits.forEach(faceLogits -> matchMarginal(faceLogits, attribute, scaling));
            attributes.add(scaling);
        }
        return new PowersetCalibration(combinations, joint, List.copyOf(attributes));
    }

    /** Returns each combination's logit, which is its log probability up to an additive constant. */
    double[] computeLogits(float[] scores) {
        double[] logits = joint.computeLogits(scores);
        for (int i = 0; i < attributes.size(); i++) {
            matchMarginal(logits, combinations.marginals().get(attributes.size() - 1 - i), attributes.get(i));
        }
        return logits;
    }

    private static List<AttributeMarginal> listInApplicationOrder(CombinationIndex combinations) {
        List<AttributeMarginal> orderedMarginals = new ArrayList<>(combinations.marginals());
        Collections.reverse(orderedMarginals);
        return orderedMarginals.size() > 1 ? orderedMarginals : List.of();
    }

    private static void matchMarginal(double[] logits, AttributeMarginal attribute, LogitScaling scaling) {
        double[] sums = attribute.marginalize(logits);
        double[] targetLogits = scaling.computeLogits(computeMarginalScores(attribute, sums));
        for (int label = 0; label < logits.length; label++) {
            int value = attribute.getValueIndex(label);
            logits[label] += logits[label] == ClassScorer.ABSENT ? 0 : targetLogits[value] - sums[value];
        }
    }

    private static float[] computeMarginalScores(AttributeMarginal attribute, double[] sums) {
        double[] logLikelihoods = attribute.subtractLogPriors(sums);
        float[] scores = new float[sums.length];
        for (int value = 0; value < sums.length; value++) {
            scores[value] = (float) logLikelihoods[value];
        }
        return scores;
    }
}
