package dev.mien.applications.assign;

import java.util.List;

/**
 * Scores the compatibility of first names with faces. Implementations must be thread-safe.
 *
 * @param <F> the face representation
 */
public interface Compatibility<F> {
    /**
     * Tests whether a name can be scored.
     *
     * @param name a first name
     * @return whether there is data for {@code name}
     */
    boolean isKnownName(String name);

    /**
     * Scores every face-name pair by the natural log of {@code P(name | face) / P(name)}. An unknown name scores 0.
     *
     * @param faces the faces
     * @param names the first names
     * @return the scores, indexed by face and then by name
     */
    double[][] scores(List<F> faces, List<String> names);
}
