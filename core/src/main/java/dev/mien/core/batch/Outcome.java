package dev.mien.core.batch;

import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * The result of processing one item of a {@link Batch}: a value or an exception.
 *
 * @param <I> the item type
 * @param <O> the result type
 */
public sealed interface Outcome<I, O> {
    /** {@return the input item} */
    I item();

    /**
     * Returns the result, or rethrows the exception of a {@link Failure}.
     *
     * @return the value that the step returned
     * @throws UncheckedIOException if the step threw an {@link IOException}
     */
    O value();

    /**
     * The outcome of a step that returned normally.
     *
     * @param <I> the item type
     * @param <O> the result type
     * @param item the input item
     * @param value the result
     */
    record Success<I, O>(I item, O value) implements Outcome<I, O> {}

    /**
     * The outcome of a step that threw an exception.
     *
     * @param <I> the item type
     * @param <O> the result type
     * @param item the input item
     * @param cause the exception
     */
    record Failure<I, O>(I item, Exception cause) implements Outcome<I, O> {
        @Override
        public O value() {
            if (cause instanceof IOException checked) {
                throw new UncheckedIOException(checked.getMessage(), checked);
            }
            throw cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(cause);
        }
    }
}
