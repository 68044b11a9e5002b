package dev.mien.applications.names;

import dev.mien.applications.age.AgeBand;
import dev.mien.applications.births.NameHistory;
import dev.mien.applications.births.NameStatistics;
import dev.mien.applications.births.Sex;
import dev.mien.core.Ranking;
import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Infers gender and age from a face's name ranking and from birth statistics, as in Chen, Gallagher and Girod. No
 * gender or age labels are required: a face that ranks "Zoe" highly was probably born when that name was popular. Names
 * that are not in the statistics are ignored. Immutable.
 */
public final class NameClues {
    private static final int VOTING_NAME_COUNT = 5;

    /** A name's weight is {@code exp(-rank / RANK_DECAY)}. Mien's choice: the paper's formula was not available. */
    private static final double RANK_DECAY = 10;

    /** The maximum age that the paper's range of birth years covers. */
    private static final int MAX_AGE = 89;

    /** The statistics omit counts below five, and without a pseudocount one zero would exclude an age band. */
    private static final double BIRTH_PSEUDOCOUNT = 2.5;

    private record RankedName(NameHistory history, double probability) {}

    private final NameStatistics statistics;
    private final boolean weightByRank;

    private NameClues(NameStatistics statistics, boolean weightByRank) {
        this.statistics = statistics;
        this.weightByRank = weightByRank;
    }

    /**
     * Creates an estimator that, unlike the paper, weights each name by its probability when estimating age.
     *
     * @param statistics the birth statistics
     * @return the estimator
     */
    public static NameClues of(NameStatistics statistics) {
        return new NameClues(statistics, false);
    }

    /** {@return a copy with the paper's configuration} A name's weight decays with its rank, not its probability. */
    public NameClues paper() {
        return new NameClues(statistics, true);
    }

    /**
     * Predicts gender by majority vote of the top five names, each voting for its majority sex. The top name breaks a
     * tie.
     *
     * @param names a face's name ranking
     * @return the predicted sex
     * @throws IllegalArgumentException if none of the names is in the statistics
     */
    public Sex gender(Ranking names) {
        List<Sex> votes = findKnownNames(names, VOTING_NAME_COUNT).stream()
                .map(name -> name.history.majoritySex())
                .toList();
        int femaleMargin = 2 * Collections.frequency(votes, Sex.FEMALE) - votes.size();
        return femaleMargin == 0 ? votes.get(0) : femaleMargin > 0 ? Sex.FEMALE : Sex.MALE;
    }

    /**
     * Predicts the most probable of the {@link #ageBands}.
     *
     * @param names a face's name ranking
     * @param year the year of the photo
     * @return the age band
     * @throws IllegalArgumentException if none of the names is in the statistics
     */
    public AgeBand ageBand(Ranking names, int year) {
        return Collections.max(ageBands(names, year).entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    /**
     * Scores each age band by the weighted product of the names' birth curves, averaged over the band.
     *
     * @param names a face's name ranking
     * @param year the year of the photo
     * @return the confidence of each band; the values sum to 1
     * @throws IllegalArgumentException if none of the names is in the statistics
     */
    public Map<AgeBand, Double> ageBands(Ranking names, int year) {
        double[] ageProbabilities =
                Ranking.softmax(computeLogBirthCurve(findKnownNames(names, Integer.MAX_VALUE), year));
        Map<AgeBand, Double> bands = new EnumMap<>(AgeBand.class);
        for (AgeBand band : AgeBand.values()) {
            bands.put(
                    band,
                    Arrays.stream(ageProbabilities, band.first(), Math.min(band.last(), MAX_AGE) + 1)
                            .average()
                            .orElseThrow());
        }
        double sum =
                bands.values().stream().mapToDouble(confidence -> confidence).sum();
        bands.replaceAll((band, confidence) -> confidence / sum);
        return Collections.unmodifiableMap(bands);
    }

    /** Returns the log of the weighted product by age. Normalizing each name's curve would only add a constant. */
    private double[] computeLogBirthCurve(List<RankedName> ranked, int year) {
        double[] weights = Ranking.softmax(IntStream.range(0, ranked.size())
                .mapToDouble(rank ->
                        weightByRank ? -rank / RANK_DECAY : Math.log(ranked.get(rank).probability + Double.MIN_NORMAL))
                .toArray());
        double[] curve = new double[MAX_AGE + 1];
        for (int rank = 0; rank < ranked.size(); rank++) {
            NameHistory name = ranked.get(rank).history;
            for (int age = 0; age <= MAX_AGE; age++) {
                curve[age] += weights[rank]
                        * Math.log(name.births(Sex.FEMALE, year - age)
                                + name.births(Sex.MALE, year - age)
                                + BIRTH_PSEUDOCOUNT);
            }
        }
        return curve;
    }

    private List<RankedName> findKnownNames(Ranking names, int maxCount) {
        List<RankedName> knownNames = names.entries().stream()
                .flatMap(entry ->
                        statistics
                                .find(entry.label())
                                .map(history -> new RankedName(history, entry.probability()))
                                .stream())
                .limit(maxCount)
                .toList();
        Preconditions.checkArgument(
                !knownNames.isEmpty(),
                "The birth statistics contain none of the ranked names, such as %s",
                names.best().label());
        return knownNames;
    }
}
