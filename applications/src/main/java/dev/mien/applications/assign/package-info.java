/** Assignment of caption names to faces. Start at {@link dev.mien.applications.assign.Assigner}. */
@NullMarked
package dev.mien.applications.assign;

import org.jspecify.annotations.NullMarked;
