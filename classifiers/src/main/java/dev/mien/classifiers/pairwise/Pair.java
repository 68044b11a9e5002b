package dev.mien.classifiers.pairwise;

/**
 * Two labels in sorted order. Their attribute is positive for a face that is more similar to {@code first}.
 *
 * @param first the label of the positive class
 * @param second the label of the negative class
 */
public record Pair(String first, String second) {}
