package dev.mien.applications.names;

import dev.mien.classifiers.Prior;
import dev.mien.core.Ranking;
import java.util.Optional;

/**
 * The evidence about a face's first name.
 *
 * @param cohorts the distribution of its sex and year of birth
 * @param appearance a name model's ranking under {@link Prior#EQUAL}; empty if there is no name model
 */
public record NameEvidence(CohortDistribution cohorts, Optional<Ranking> appearance) {}
