/**
 * The binary encoding of model files ({@link dev.mien.core.internal.store.ValueWriter}), atomic file replacement,
 * on-disk caching and the heap size check. Not public API: it may change in any release.
 */
@NullMarked
package dev.mien.core.internal.store;

import org.jspecify.annotations.NullMarked;
