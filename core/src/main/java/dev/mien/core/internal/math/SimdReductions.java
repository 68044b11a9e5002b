package dev.mien.core.internal.math;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Deterministic horizontal reductions for the Vector API kernels. */
public final class SimdReductions {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final VectorShuffle<Float> SWAP_8 = createSwapShuffle(8);
    private static final VectorShuffle<Float> SWAP_4 = createSwapShuffle(4);
    private static final VectorShuffle<Float> SWAP_2 = createSwapShuffle(2);

    private SimdReductions() {}

    /**
     * Sums the lanes of a vector of the preferred species in a fixed order. On Java 25, the order of
     * {@code reduceLanes} changes when its caller is JIT-compiled.
     */
    public static float sumLanes(FloatVector sums) {
        FloatVector folded = SPECIES.length() > 8 ? sums.add(sums.rearrange(SWAP_8)) : sums;
        folded = SPECIES.length() > 4 ? folded.add(folded.rearrange(SWAP_4)) : folded;
        folded = folded.add(folded.rearrange(SWAP_2));
        return folded.lane(0) + folded.lane(1);
    }

    private static VectorShuffle<Float> createSwapShuffle(int distance) {
        return VectorShuffle.fromOp(SPECIES, lane -> (lane ^ distance) % SPECIES.length());
    }
}
