package dev.mien.core.batch;

/** A progress listener. It is called sequentially, on the thread that started the task. */
@FunctionalInterface
public interface Progress {
    /** The {@code total} of a task whose item count is not known in advance. */
    long UNKNOWN = -1;

    /**
     * Reports progress when a task starts and after each item.
     *
     * @param task a human-readable task description
     * @param completed the number of items processed so far; 0 at the start
     * @param total the item count, or {@link #UNKNOWN}
     */
    void update(String task, long completed, long total);
}
