package dev.mien.applications.exchange;

import dev.mien.core.FeatureSpace;
import dev.mien.core.FeatureVector;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;

/** The {@code .npy} test resources, generated with NumPy by {@code fixtures.py}. */
final class NpyFixtures {
    static final FeatureSpace SPACE = FeatureSpace.of("three", 1, 3);

    /** The contents of most of the fixtures. */
    static final List<FeatureVector> ROWS =
            List.of(FeatureVector.of(SPACE, 1, -2, 0), FeatureVector.of(SPACE, 100, 5, -128));

    private NpyFixtures() {}

    static Path getPath(String name) {
        try {
            return Path.of(NpyFixtures.class
                    .getResource(name.contains(".") ? name : name + ".npy")
                    .toURI());
        } catch (URISyntaxException e) {
            throw new AssertionError(e);
        }
    }
}
