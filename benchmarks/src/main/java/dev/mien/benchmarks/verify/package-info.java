/** Face verification benchmarks on LFW, and training of the bundled verifier. */
@NullMarked
package dev.mien.benchmarks.verify;

import org.jspecify.annotations.NullMarked;
