/**
 * Applications of first-name attributes. {@link dev.mien.applications.names.NameOdds} predicts names from age and
 * gender, and {@link dev.mien.applications.names.NameClues} predicts age and gender from names.
 */
@NullMarked
package dev.mien.applications.names;

import org.jspecify.annotations.NullMarked;
