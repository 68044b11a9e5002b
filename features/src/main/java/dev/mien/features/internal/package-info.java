/** OpenCV loading and native resource management. This package is not API, and may change in any release. */
@NullMarked
package dev.mien.features.internal;

import org.jspecify.annotations.NullMarked;
