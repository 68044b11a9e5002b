package dev.mien.core.internal.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BlasCallLimiterTest {
    @Test
    @Timeout(120)
    void callBlocksUntilPermitIsAvailable() throws InterruptedException {
        Semaphore entered = new Semaphore(0);
        Semaphore exitPermits = new Semaphore(0);
        NativeMatrix two = NativeMatrix.of(new float[][] {{2}});
        NativeMatrix product = new NativeMatrix(1, 1);
        Thread blockedThread = new Thread(() -> product.setProduct(1, two, two));
        try {
            for (int i = 0; i < BlasCallLimiter.MAX_CONCURRENT_CALLS; i++) {
                new Thread(() -> BlasCallLimiter.runWithPermit(() -> {
                            entered.release();
                            exitPermits.acquireUninterruptibly();
                        }))
                        .start();
            }
            entered.acquire(BlasCallLimiter.MAX_CONCURRENT_CALLS);
            blockedThread.start();
            while (blockedThread.isAlive() && blockedThread.getState() != Thread.State.WAITING) {
                Thread.sleep(1);
            }
            assertThat(product.toRows()[0]).containsExactly(0);
        } finally {
            exitPermits.release(BlasCallLimiter.MAX_CONCURRENT_CALLS);
        }

        blockedThread.join();
        assertThat(product.toRows()[0]).containsExactly(4);
    }
}
