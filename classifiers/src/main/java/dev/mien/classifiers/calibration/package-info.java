/** Probability calibration of classifier scores. See {@link dev.mien.classifiers.calibration.Calibration}. */
@NullMarked
package dev.mien.classifiers.calibration;

import org.jspecify.annotations.NullMarked;
