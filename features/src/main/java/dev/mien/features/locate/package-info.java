/**
 * Facial landmark localization (eyes, nose and mouth corners) by cascaded regression, with a face confidence. Start at
 * {@link dev.mien.features.locate.LandmarkLocator}.
 */
@NullMarked
package dev.mien.features.locate;

import org.jspecify.annotations.NullMarked;
