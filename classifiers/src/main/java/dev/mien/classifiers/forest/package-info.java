/** Random forest classification. The entry point is {@link dev.mien.classifiers.forest.RandomForest#trainer()}. */
@NullMarked
package dev.mien.classifiers.forest;

import org.jspecify.annotations.NullMarked;
