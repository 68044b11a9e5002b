/**
 * Benchmarks of geo-facial analysis (speed, filter accuracy and recovery of synthetic patterns), and the generator of
 * the bundled country outlines.
 */
@NullMarked
package dev.mien.benchmarks.geo;

import org.jspecify.annotations.NullMarked;
