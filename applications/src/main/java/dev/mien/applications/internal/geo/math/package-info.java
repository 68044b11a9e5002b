/**
 * Numerical building blocks of geo-facial analysis: spherical geometry and search, mergeable keyed sums, sampling and
 * permutation tests. The sums are raw: small cells are suppressed only in the results that are computed from them. Not
 * part of the public API.
 */
@NullMarked
package dev.mien.applications.internal.geo.math;

import org.jspecify.annotations.NullMarked;
