/** One minimal example for each main interface. Run them as {@code examples/run tour NAME}. */
@NullMarked
package dev.mien.examples.tour;

import org.jspecify.annotations.NullMarked;
