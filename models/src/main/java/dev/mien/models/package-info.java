/**
 * The pretrained models that ship with Mien. Start at {@link dev.mien.models.Pretrained}. Their training data is
 * licensed for research use, so a commercial product should exclude this module and train its own models.
 */
@NullMarked
package dev.mien.models;

import org.jspecify.annotations.NullMarked;
