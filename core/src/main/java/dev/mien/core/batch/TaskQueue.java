package dev.mien.core.batch;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The unstarted tasks of one batch run, which either the executor or the calling thread takes in order. The executor
 * receives interchangeable requests to run the next task, so a task that the caller takes leaves nothing behind in the
 * executor's queue but a request that a later task reuses.
 */
final class TaskQueue {
    private final Executor executor;
    private final Deque<Runnable> tasks = new ArrayDeque<>();
    private int pendingRequestCount;
    private boolean stalled;

    TaskQueue(Executor executor) {
        this.executor = executor;
    }

    void submit(Runnable task) {
        if (enqueue(task)) {
            executor.execute(() -> {
                Runnable next = takeForExecutor();
                if (next != null) {
                    next.run();
                }
            });
        }
    }

    /** Runs {@code task} on the calling thread, unless the executor has taken it. */
    void runIfUnstarted(Runnable task) {
        if (takeForCaller(task)) {
            task.run();
        }
    }

    /** Tests whether the caller has taken a task, and the executor has served no request since. */
    synchronized boolean isStalled() {
        return stalled;
    }

    /** Returns whether the executor needs another request. */
    private synchronized boolean enqueue(Runnable task) {
        tasks.add(task);
        if (pendingRequestCount >= tasks.size()) {
            return false;
        }
        pendingRequestCount++;
        return true;
    }

    private synchronized @Nullable Runnable takeForExecutor() {
        pendingRequestCount--;
        stalled = false;
        return tasks.poll();
    }

    private synchronized boolean takeForCaller(Runnable task) {
        stalled = tasks.remove(task);
        return stalled;
    }
}
