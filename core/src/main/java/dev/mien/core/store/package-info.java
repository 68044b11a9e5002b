/**
 * The file format of all trained models. {@link dev.mien.core.store.ModelFile} saves and loads files, a
 * {@link dev.mien.core.store.Codec} converts one type to and from a {@link dev.mien.core.store.Section} of
 * named fields, and {@link dev.mien.core.store.Codecs#installed()} provides the built-in codecs.
 */
@NullMarked
package dev.mien.core.store;

import org.jspecify.annotations.NullMarked;
