/** Parallel, order-preserving processing of many items. Start at {@link dev.mien.core.batch.Batch}. */
@NullMarked
package dev.mien.core.batch;

import org.jspecify.annotations.NullMarked;
