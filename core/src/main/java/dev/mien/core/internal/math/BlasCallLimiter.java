package dev.mien.core.internal.math;

import java.util.concurrent.Semaphore;

/**
 * Limits the number of concurrent OpenBLAS calls. Each call takes a buffer from a table whose size is fixed at
 * build time; with a few hundred concurrent callers, OpenBLAS prints a warning and terminates the process.
 */
final class BlasCallLimiter {
    /** The {@code MAX_THREADS} value of JavaCPP's OpenBLAS build, whose table has twice as many buffers. */
    static final int MAX_CONCURRENT_CALLS = 64;

    private static final Semaphore PERMITS = new Semaphore(MAX_CONCURRENT_CALLS);

    private BlasCallLimiter() {}

    /** Loads OpenBLAS if necessary, waits for a permit and runs {@code calls}. Not reentrant. */
    static void runWithPermit(Runnable calls) {
        OpenBlas.load();
        PERMITS.acquireUninterruptibly();
        try {
            calls.run();
        } finally {
            PERMITS.release();
        }
    }
}
