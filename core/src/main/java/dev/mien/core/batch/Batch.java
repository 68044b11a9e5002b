package dev.mien.core.batch;

import dev.mien.core.internal.Preconditions;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Runs a task per item on an {@link Executor} and reports to a progress listener. Instances are immutable.
 *
 * <p>The number of pending items is bounded, so memory use is independent of the item count. Outcomes are
 * delivered in input order on the calling thread. A batch that is started from a step of another batch runs
 * serially on that step's thread. A batch may also be started from any other task of its own executor: see
 * {@link #on}. Interrupting the caller stops the batch with a {@link CancellationException}
 * and leaves the interrupt flag set.
 */
public final class Batch {
    /**
     * The function that is applied to each item.
     *
     * @param <I> the item type
     * @param <O> the result type
     */
    @FunctionalInterface
    public interface Step<I, O> {
        /**
         * Processes one item. An exception is captured as an {@link Outcome.Failure}.
         *
         * @param item the input
         * @return the result
         * @throws IOException if an I/O operation fails
         */
        O apply(I item) throws IOException;
    }

    private static final int PROCESSOR_COUNT = Runtime.getRuntime().availableProcessors();
    private static final int PENDING_ITEMS_PER_THREAD = 4;
    private static final long STALL_TIMEOUT_MILLIS = 250;
    private static final ThreadLocal<Boolean> INSIDE_STEP = ThreadLocal.withInitial(() -> false);
    private static final Progress NO_PROGRESS = (task, completed, total) -> {};
    private static final Executor SHARED_EXECUTOR = Executors.newFixedThreadPool(PROCESSOR_COUNT, runnable -> {
        Thread thread = new Thread(runnable, "mien-batch");
        thread.setDaemon(true);
        return thread;
    });

    private final Executor executor;
    private final int maxPendingItems;
    private final Progress progress;

    /** False for the shared pool, whose threads run only steps, so that many callers cannot oversubscribe the cores. */
    private final boolean callerMayRunSteps;

    private Batch(Executor executor, int maxPendingItems, Progress progress) {
        this.executor = executor;
        this.maxPendingItems = maxPendingItems;
        this.progress = progress;
        this.callerMayRunSteps = !executor.equals(SHARED_EXECUTOR);
    }

    /** {@return a batch that uses a shared pool with one daemon thread per processor} */
    public static Batch onAllCores() {
        return on(SHARED_EXECUTOR, PROCESSOR_COUNT);
    }

    /** {@return a batch that runs on the calling thread} */
    public static Batch serial() {
        return new Batch(Runnable::run, 1, NO_PROGRESS);
    }

    /**
     * Creates a batch that uses the given executor and never shuts it down.
     *
     * <p>If the executor leaves the next step unstarted for 250 ms, the calling thread runs steps itself until the
     * executor has a free thread. The batch therefore completes even if all of the executor's threads are callers.
     *
     * @param executor runs the steps
     * @param threads the executor's parallelism in [1, 65536]; up to four items per thread are pending at a time
     * @return the batch
     * @throws IllegalArgumentException if {@code threads} is out of range
     */
    public static Batch on(Executor executor, int threads) {
        return new Batch(
                executor,
                PENDING_ITEMS_PER_THREAD * Preconditions.checkInRange("threads", threads, 1, 1 << 16),
                NO_PROGRESS);
    }

    /**
     * Sets the progress listener. By default progress is not reported.
     *
     * @param listener receives progress updates on the calling thread
     * @return a copy of this batch with the listener
     */
    public Batch withProgress(Progress listener) {
        return new Batch(executor, maxPendingItems, listener);
    }

    /**
     * Applies a step to each item and passes the outcomes to a consumer. A failed item does not stop the batch.
     *
     * @param <I> the item type
     * @param <O> the result type
     * @param task the task description for progress updates and error messages
     * @param items the inputs, which are iterated lazily
     * @param step the function to apply
     * @param consumer receives each outcome in input order, on the calling thread
     * @throws CancellationException if the caller is interrupted or the executor terminates
     */
    public <I, O> void run(String task, Iterable<I> items, Step<I, O> step, Consumer<Outcome<I, O>> consumer) {
        Batch batch = INSIDE_STEP.get() ? serial() : this;
        long total = items instanceof Collection<?> collection ? collection.size() : Progress.UNKNOWN;
        Iterator<I> iterator = items.iterator();
        Deque<FutureTask<Outcome<I, O>>> pending = new ArrayDeque<>();
        TaskQueue queue = new TaskQueue(batch.executor);
        long completed = 0;
        batch.progress.update(task, completed, total);
        try {
            while (iterator.hasNext() || !pending.isEmpty()) {
                while (pending.size() < batch.maxPendingItems && iterator.hasNext()) {
                    I item = iterator.next();
                    FutureTask<Outcome<I, O>> future = new FutureTask<>(() -> applyStep(step, item));
                    pending.add(future);
                    queue.submit(future);
                }
                consumer.accept(batch.awaitResult(task, pending.element(), queue));
                pending.remove();
                batch.progress.update(task, ++completed, total);
            }
        } finally {
            pending.forEach(future -> future.cancel(true));
        }
    }

    /**
     * Applies a step to each item and collects the results. The first failure in input order stops the batch and is
     * rethrown as by {@link Outcome#value()}.
     *
     * @param <I> the item type
     * @param <O> the result type
     * @param task the task description for progress updates and error messages
     * @param items the inputs, which are iterated lazily
     * @param step the function to apply
     * @return an unmodifiable list of the results in input order
     * @throws CancellationException if the caller is interrupted or the executor terminates
     */
    public <I, O> List<O> map(String task, Iterable<I> items, Step<I, O> step) {
        List<O> values = new ArrayList<>();
        run(task, items, step, outcome -> values.add(outcome.value()));
        return Collections.unmodifiableList(values);
    }

    private static <I, O> Outcome<I, O> applyStep(Step<I, O> step, I item) {
        boolean nested = INSIDE_STEP.get();
        INSIDE_STEP.set(true);
        try {
            return new Outcome.Success<>(item, step.apply(item));
        } catch (IOException | RuntimeException e) {
            return new Outcome.Failure<>(item, e);
        } finally {
            INSIDE_STEP.set(nested);
        }
    }

    private <T> T awaitResult(String task, FutureTask<T> future, TaskQueue queue) {
        try {
            while (true) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                try {
                    return future.get(queue.isStalled() ? 0 : STALL_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    if (executor instanceof ExecutorService service && service.isTerminated() && !future.isDone()) {
                        throw new CancellationException(task + " was canceled because its executor has shut down");
                    }
                    if (callerMayRunSteps) {
                        queue.runIfUnstarted(future);
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException(task + " was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException(task + " failed", e.getCause());
        }
    }
}
