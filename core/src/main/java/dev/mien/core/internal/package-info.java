/**
 * Infrastructure that all Mien modules share: argument checks, object pooling, seed derivation and native library
 * loading. Not public API: it may change in any release.
 */
@NullMarked
package dev.mien.core.internal;

import org.jspecify.annotations.NullMarked;
