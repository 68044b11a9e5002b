/**
 * Training of attribute models from labeled photos. Start at {@link dev.mien.applications.attribute.AttributeTrainer}.
 */
@NullMarked
package dev.mien.applications.attribute;

import org.jspecify.annotations.NullMarked;
