/** Feature exchange with NumPy and ND4J. Start at {@link dev.mien.applications.exchange.NpyFile}. */
@NullMarked
package dev.mien.applications.exchange;

import org.jspecify.annotations.NullMarked;
