package dev.mien.features.internal;

import java.util.concurrent.Semaphore;

/**
 * Bounds the total memory of concurrent image decoding and network inference with a fair, process-wide semaphore. A
 * task that requires more than the whole budget runs exclusively.
 *
 * <p>A thread must hold neither a reservation nor a monitor when it requests a reservation. Up to Java 23, a virtual
 * thread that blocks inside {@code synchronized} pins its carrier thread, which can starve the threads it waits for.
 */
public final class MemoryBudget {
    /** The maximum heap size, capped at 1 GB. JavaCPP fails once the process exceeds four times the heap size. */
    private static final int CAPACITY_MEGABYTES =
            (int) Math.min(1024, Runtime.getRuntime().maxMemory() >> 20);

    private static final Semaphore PERMITS = new Semaphore(CAPACITY_MEGABYTES, true);

    /**
     * A task that uses the reserved memory while it runs.
     *
     * @param <T> the result type
     * @param <E> the exception type
     */
    @FunctionalInterface
    public interface Task<T, E extends Exception> {
        /** Runs the task and returns its result. */
        T run() throws E;
    }

    private MemoryBudget() {}

    /** Blocks uninterruptibly until {@code bytes} can be reserved, runs {@code task} and releases the reservation. */
    public static <T, E extends Exception> T runWithReservation(long bytes, Task<T, E> task) throws E {
        int megabytes = (int) Math.min(CAPACITY_MEGABYTES, 1 + (bytes >> 20));
        PERMITS.acquireUninterruptibly(megabytes);
        try {
            return task.run();
        } finally {
            PERMITS.release(megabytes);
        }
    }
}
