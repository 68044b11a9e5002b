/** HTML, SVG and CSV writers for reports. Not part of the public API. */
@NullMarked
package dev.mien.applications.internal.report;

import org.jspecify.annotations.NullMarked;
