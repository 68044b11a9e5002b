/** HTML and CSV evaluation reports. Start at {@link dev.mien.applications.report.EvaluationReport}. */
@NullMarked
package dev.mien.applications.report;

import org.jspecify.annotations.NullMarked;
