/**
 * Evaluates OpenCV's trained Haar cascades (Viola and Jones, 2001; Lienhart and Maydt, 2002) in Java, because OpenCV's
 * own detector does not load without a GUI toolkit. This package is not API: use {@code FaceDetector.haar()}.
 */
@NullMarked
package dev.mien.features.internal.haar;

import org.jspecify.annotations.NullMarked;
