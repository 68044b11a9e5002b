package dev.mien.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ObjectPoolTest {
    private final List<Integer> disposed = new ArrayList<>();
    private final ObjectPool<Integer> pool = new ObjectPool<>(new AtomicInteger()::incrementAndGet, disposed::add);

    @Test
    void reusesInstanceAfterSuccess() {
        List<Integer> used = new ArrayList<>();

        pool.runWithInstance(used::add);
        pool.runWithInstance(used::add);

        assertThat(used).containsExactly(1, 1);
        assertThat(disposed).isEmpty();
    }

    @Test
    void disposesOfInstanceAfterErrorOrException() {
        assertThatThrownBy(() -> pool.runWithInstance(unused -> {
                    throw new OutOfMemoryError("simulated");
                }))
                .isInstanceOf(OutOfMemoryError.class);
        assertThatThrownBy(() -> pool.runWithInstance(unused -> {
                    throw new IllegalStateException("simulated");
                }))
                .isInstanceOf(IllegalStateException.class);

        assertThat(pool.<Integer>applyWithInstance(instance -> instance)).isEqualTo(3);
        assertThat(disposed).containsExactly(1, 2);
    }
}
