package dev.mien.classifiers.powerset;

/**
 * A held-out face's class scores and true class.
 *
 * @param label the true class index, whose score must not be {@link ClassScorer#ABSENT}
 */
@SuppressWarnings("ArrayRecordComponent") // The array does not escape the package.
record ScoredSample(float[] scores, int label) {}
