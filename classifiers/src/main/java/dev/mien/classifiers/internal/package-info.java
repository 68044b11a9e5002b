/** Training components shared by the classifiers. Not part of the public API. */
@NullMarked
package dev.mien.classifiers.internal;

import org.jspecify.annotations.NullMarked;
