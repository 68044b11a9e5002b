package dev.mien.core.internal;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A thread-safe pool of objects that are expensive to create and not thread-safe. Its size is bounded by the
 * peak concurrency, so unlike a thread-local it stays small with virtual threads. An instance whose use throws is
 * discarded, because the failure may have left it in an inconsistent state.
 *
 * @param <T> the pooled type
 */
public final class ObjectPool<T> implements AutoCloseable {
    private final Supplier<T> factory;
    private final Consumer<T> disposer;
    private final Deque<T> idleInstances = new ConcurrentLinkedDeque<>();

    /** Creates a pool of objects that need no disposal. */
    public ObjectPool(Supplier<T> factory) {
        this(factory, unused -> {});
    }

    /** Creates a pool that passes each discarded instance, and each idle one on close, to {@code disposer}. */
    public ObjectPool(Supplier<T> factory, Consumer<T> disposer) {
        this.factory = factory;
        this.disposer = disposer;
    }

    /** Applies {@code action} with exclusive access to an instance, which is created if none is idle. */
    public <R> R applyWithInstance(Function<T, R> action) {
        T pooled = idleInstances.pollFirst();
        T instance = pooled != null ? pooled : factory.get();
        R result;
        try {
            result = action.apply(instance);
        } catch (Throwable failure) {
            discardInstance(instance, failure);
            throw failure;
        }
        idleInstances.addFirst(instance);
        return result;
    }

    private void discardInstance(T instance, Throwable failure) {
        try {
            disposer.accept(instance);
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
    }

    /** Equivalent to {@link #applyWithInstance} for an action without a result. */
    public void runWithInstance(Consumer<T> action) {
        applyWithInstance(instance -> {
            action.accept(instance);
            return instance;
        });
    }

    /** Disposes of the idle instances. The pool remains usable and creates instances on demand. */
    @Override
    public void close() {
        for (T pooled = idleInstances.pollFirst(); pooled != null; pooled = idleInstances.pollFirst()) {
            disposer.accept(pooled);
        }
    }
}
