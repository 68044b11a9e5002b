/** Training components of the linear rankers. Not part of the public API. */
@NullMarked
package dev.mien.classifiers.internal.linear;

import org.jspecify.annotations.NullMarked;
