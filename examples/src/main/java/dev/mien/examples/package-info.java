/**
 * Example command-line programs, which use only the exported API. {@code examples/run} starts
 * {@link dev.mien.examples.Main}, which dispatches to a subcommand.
 */
@NullMarked
package dev.mien.examples;

import org.jspecify.annotations.NullMarked;
