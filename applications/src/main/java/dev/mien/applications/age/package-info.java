/** Apparent age: estimates in years, the standard age bands, and presets for composite age estimation. */
@NullMarked
package dev.mien.applications.age;

import org.jspecify.annotations.NullMarked;
