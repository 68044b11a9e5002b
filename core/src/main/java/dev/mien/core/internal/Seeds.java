package dev.mien.core.internal;

import java.util.Random;

/** Derives random seeds from task identity, so that results are independent of scheduling. */
public final class Seeds {
    private Seeds() {}

    /** Hashes a base seed and a sequence of keys into a task-specific seed. */
    public static long derive(long seed, String... taskKeys) {
        long state = seed;
        for (String key : taskKeys) {
            for (int i = 0; i < key.length(); i++) {
                state = mix(state + key.charAt(i));
            }
            state = mix(~state);
        }
        return state;
    }

    /** Applies the SplitMix64 finalizer (Steele, Lea and Flood, 2014). */
    private static long mix(long state) {
        long z = state + 0x9e3779b97f4a7c15L;
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    /** Permutes the first {@code count} elements in place with the Fisher-Yates shuffle. */
    public static void shuffle(int[] values, int count, Random random) {
        for (int i = count - 1; i > 0; i--) {
            int j = random.nextInt(i + 1);
            int swapped = values[i];
            values[i] = values[j];
            values[j] = swapped;
        }
    }
}
