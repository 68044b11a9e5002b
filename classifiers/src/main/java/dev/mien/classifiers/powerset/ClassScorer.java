package dev.mien.classifiers.powerset;

/** Scores the classes for a point in the LDA subspace. */
sealed interface ClassScorer permits NearestMeanScorer, KnnScorer {
    /** The score of a class without training faces, which occurs only within a cross-validation fold. */
    float ABSENT = Float.NEGATIVE_INFINITY;

    /** Returns each class's approximate log-likelihood, up to an additive constant and excluding the class prior. */
    float[] computeScores(float[] point);

    /** Returns whether this scorer accepts points of length {@code dimension} and scores {@code classCount} classes. */
    boolean hasShape(int dimension, int classCount);
}
