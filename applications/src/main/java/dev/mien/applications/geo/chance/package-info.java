/** The result type of the permutation tests, which are an addition to the geo-facial paper. */
@NullMarked
package dev.mien.applications.geo.chance;

import org.jspecify.annotations.NullMarked;
