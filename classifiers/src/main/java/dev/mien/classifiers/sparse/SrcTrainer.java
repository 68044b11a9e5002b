package dev.mien.classifiers.sparse;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.core.batch.Batch;
import java.util.Map;
import java.util.Objects;

/** An immutable trainer of {@link Src} models. Each configuration method returns a modified copy. */
public final class SrcTrainer implements SparseTrainer<Src> {
    private final Solver solver;
    private final long seed;

    SrcTrainer(Solver solver, long seed) {
        this.solver = solver;
        this.seed = seed;
    }

    /**
     * Sets the sparse coding algorithm.
     *
     * @param solver the solver; the default is {@link Solver#l1()}
     * @return a copy of this trainer that uses {@code solver}
     */
    public SrcTrainer solver(Solver solver) {
        return new SrcTrainer(Objects.requireNonNull(solver, "solver"), seed);
    }

    /**
     * Sets the seed for sampling the held-out faces that calibrate the probabilities.
     *
     * @param seed any value; the default is 0
     * @return a copy of this trainer that uses {@code seed}
     */
    public SrcTrainer seed(long seed) {
        return new SrcTrainer(solver, seed);
    }

    @Override
    public Src train(LabelledFeatures data, Batch batch) {
        GalleryState state = GalleryState.of(data, Map.of("method", "src", "solver", solver, "seed", seed));
        return new Src(state, solver).calibrate(data, seed, batch);
    }
}
