/** Face detection. Start at {@link dev.mien.features.detect.FaceDetector}. */
@NullMarked
package dev.mien.features.detect;

import org.jspecify.annotations.NullMarked;
