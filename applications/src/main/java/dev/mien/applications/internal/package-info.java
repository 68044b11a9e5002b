/** Code shared by the application packages and by the Spark module. Not part of the public API. */
@NullMarked
package dev.mien.applications.internal;

import org.jspecify.annotations.NullMarked;
