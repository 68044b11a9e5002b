/** Birth counts by first name, sex and year. Start at {@link dev.mien.applications.births.NameStatistics}. */
@NullMarked
package dev.mien.applications.births;

import org.jspecify.annotations.NullMarked;
