package dev.mien.core.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTest {
    private static final List<Integer> ITEMS = IntStream.range(0, 200).boxed().toList();

    @Test
    void emitsOneOutcomePerItemInOrderDespiteFailures() {
        List<Outcome<Integer, Integer>> outcomes = new ArrayList<>();
        Batch.onAllCores()
                .run(
                        "task",
                        ITEMS,
                        item -> {
                            if (item % 7 == 0) {
                                throw new IOException("bad " + item);
                            }
                            return -item;
                        },
                        outcomes::add);

        assertThat(outcomes).extracting(Outcome::item).isEqualTo(ITEMS);
        assertThat(outcomes).filteredOn(Outcome.Failure.class::isInstance).hasSize(29);
        assertThat(outcomes.get(8).value()).isEqualTo(-8);
        assertThatThrownBy(outcomes.get(7)::value)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessage("bad 7");
    }

    @Test
    void streamsUnboundedSourceUntilInterrupted() {
        AtomicInteger consumedCount = new AtomicInteger();
        Iterable<Integer> unbounded =
                () -> Stream.generate(consumedCount::getAndIncrement).iterator();
        assertThatThrownBy(() -> Batch.on(Runnable::run, 2).run("task", unbounded, item -> item, outcome -> {
                    if (outcome.item() == 100) {
                        Thread.currentThread().interrupt();
                    }
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(consumedCount.get()).isBetween(101, 112);
    }

    @Test
    void nestedBatchRunsOnCallingThread() {
        List<Boolean> ranOnCallingThread = Batch.onAllCores()
                .map(
                        "outer",
                        ITEMS,
                        item -> Batch.onAllCores()
                                .map("inner", List.of(1, 2), inner -> Thread.currentThread())
                                .equals(List.of(Thread.currentThread(), Thread.currentThread())));
        assertThat(ranOnCallingThread).containsOnly(true);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void completesWhenEveryExecutorThreadIsACaller(int threadCount) throws Exception {
        // The queue has room for the pending items only, and rejects any that accumulate.
        ExecutorService executor = new ThreadPoolExecutor(
                threadCount, threadCount, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(4 * threadCount * threadCount));
        CyclicBarrier allStarted = new CyclicBarrier(threadCount);
        Callable<List<Integer>> caller = () -> {
            allStarted.await();
            return Batch.on(executor, threadCount).map("task", ITEMS, item -> item);
        };
        try {
            for (Future<List<Integer>> result :
                    executor.invokeAll(Collections.nCopies(threadCount, caller), 20, TimeUnit.SECONDS)) {
                assertThat(result.get()).isEqualTo(ITEMS);
            }
        } finally {
            executor.shutdownNow();
        }
    }

    @Test
    void stepsStayOnExecutorThatIsBusyWithTheBatch() {
        ThreadPoolExecutor executor = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
        executor.prestartAllCoreThreads();
        try {
            List<Thread> threads = Batch.on(executor, 1).map("task", List.of(400L, 0L), millis -> {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
                return Thread.currentThread();
            });

            assertThat(threads).doesNotContain(Thread.currentThread());
        } finally {
            executor.shutdownNow();
        }
    }

    @Test
    void isCanceledWhenExecutorShutsDown() {
        ExecutorService executor = Executors.newSingleThreadExecutor();
        CountDownLatch queued = new CountDownLatch(1);
        Iterable<Integer> items = () -> Stream.of(1, 2, 3)
                .peek(item -> {
                    if (item == 3) {
                        queued.countDown();
                    }
                })
                .filter(item -> item < 3)
                .iterator();
        assertThatThrownBy(() -> Batch.on(executor, 1).map("task", items, item -> {
                    while (queued.getCount() > 0) {
                        Thread.onSpinWait();
                    }
                    return executor.shutdownNow();
                }))
                .hasMessageContaining("shut down");
    }

    @Test
    void reportsProgressFromZeroToTheTotal() {
        List<String> updates = new ArrayList<>();
        Batch.onAllCores()
                .withProgress((task, completed, total) -> updates.add(task + completed + "/" + total))
                .map("t", List.of(1, 2), item -> item);
        assertThat(updates).containsExactly("t0/2", "t1/2", "t2/2");
    }
}
