/** One-to-one face verification on photos. The entry point is {@link dev.mien.applications.verify.FaceVerifier}. */
@NullMarked
package dev.mien.applications.verify;

import org.jspecify.annotations.NullMarked;
