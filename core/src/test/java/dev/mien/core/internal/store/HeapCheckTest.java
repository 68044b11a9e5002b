package dev.mien.core.internal.store;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.core.store.TooLargeException;
import org.junit.jupiter.api.Test;

class HeapCheckTest {
    private static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory();

    @Test
    void limitIsNinetyPercentOfMaxHeap() {
        assertThatCode(() -> HeapCheck.checkAvailable("the index", 0.89 * MAX_HEAP_BYTES, "Raise -Xmx"))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> HeapCheck.checkAvailable("the index", 0.91 * MAX_HEAP_BYTES, "Raise -Xmx"))
                .isInstanceOf(TooLargeException.class)
                .hasMessageContainingAll("the index", "Raise -Xmx");
    }

    @Test
    void reservedBytesReduceAvailableMemory() {
        assertThatThrownBy(() -> HeapCheck.checkAvailable("the index", 2e6, MAX_HEAP_BYTES, "Raise -Xmx"))
                .hasMessageContaining("2 MB required, 0 MB available");
    }
}
