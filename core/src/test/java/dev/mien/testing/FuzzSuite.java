package dev.mien.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.sun.management.ThreadMXBean;
import dev.mien.core.internal.Seeds;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Adds two fuzz tests per target to a test class: a short seeded run, and a slow run with 10 times as many
 * iterations. {@code -Dmien.fuzz=N} multiplies the iteration count of the slow run by N.
 */
public interface FuzzSuite {
    /** Passes one mutated input to the code under test. */
    @FunctionalInterface
    interface Iteration {
        /** Returns whether the input was accepted. It catches only the documented exceptions. */
        boolean accepts(Random random) throws Exception;
    }

    /** A fuzz target and the iteration count of its short run. */
    record Target(String name, int iterationCount, Iteration iteration) {
        private static final long MAX_ALLOCATED_BYTES = 256 << 20;
        private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

        private DynamicTest createTest(int firstSeed, int count, Duration timeout) {
            AtomicInteger seed = new AtomicInteger(firstSeed);
            return DynamicTest.dynamicTest(
                    name,
                    () -> assertTimeoutPreemptively(
                            timeout,
                            () -> {
                                int accepted = 0;
                                for (; seed.get() < firstSeed + count; seed.incrementAndGet()) {
                                    accepted += runIteration(seed.get()) ? 1 : 0;
                                }
                                assertThat(accepted)
                                        .as("accepted input count of %s", name)
                                        .isStrictlyBetween(0, count);
                            },
                            () -> name + " timed out on seed " + seed));
        }

        private boolean runIteration(int seed) {
            long allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
            try {
                boolean accepted = iteration.accepts(new Random(Seeds.derive(seed, name)));
                assertThat(THREADS.getCurrentThreadAllocatedBytes() - allocatedBefore)
                        .as("bytes allocated")
                        .isLessThan(MAX_ALLOCATED_BYTES);
                return accepted;
            } catch (Exception | AssertionError | VirtualMachineError e) {
                throw new AssertionError(name + " fails on seed " + seed + ": " + e, e);
            }
        }
    }

    /** Returns the fuzz targets of this class. */
    Stream<Target> targets() throws IOException;

    @TestFactory
    default Stream<DynamicTest> mutatedInputIsAcceptedOrRejectedInBoundedTimeAndMemory() throws IOException {
        return targets().map(target -> target.createTest(0, target.iterationCount, Duration.ofMinutes(2)));
    }

    @Tag("slow")
    @TestFactory
    default Stream<DynamicTest> mutatedInputIsAcceptedOrRejectedInExtendedRun() throws IOException {
        int multiplier = Integer.getInteger("mien.fuzz", 1);
        return targets()
                .map(target -> target.createTest(
                        target.iterationCount,
                        10 * multiplier * target.iterationCount,
                        Duration.ofMinutes(5L * multiplier)));
    }
}
