package dev.mien.applications.geo.appearance;

import dev.mien.applications.geo.chance.Chance;
import java.util.List;

/**
 * The appearance components that correlate most with location, by canonical correlation analysis (CCA) of the eigenface
 * coefficients against spatial bin indicators. Unlike in the paper, a component's image shows its loadings, which are
 * far less noisy than its weights.
 *
 * @param components up to three, by descending correlation
 * @param correlations the canonical correlation of each component; it is positive even under the null hypothesis, so
 *     consult {@code chance}
 * @param chance the permutation test of whether appearance differs between bins, by the sum of all squared canonical
 *     correlations
 */
public record GlobalCca(List<Component> components, List<Double> correlations, Chance chance) {}
