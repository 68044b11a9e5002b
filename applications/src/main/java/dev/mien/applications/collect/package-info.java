/**
 * Collection of first-name datasets from tagged photos. Start at {@link dev.mien.applications.collect.NameCollector}.
 */
@NullMarked
package dev.mien.applications.collect;

import org.jspecify.annotations.NullMarked;
