/**
 * One-to-one face verification for identities that are not in the training set. The entry point is
 * {@link dev.mien.classifiers.verify.Verifier}.
 */
@NullMarked
package dev.mien.classifiers.verify;

import org.jspecify.annotations.NullMarked;
