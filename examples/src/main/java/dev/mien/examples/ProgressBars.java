package dev.mien.examples;

import dev.mien.core.batch.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * Displays a progress bar for each task that runs longer than 0.5 s. On a terminal the bar is redrawn in place;
 * otherwise one line is printed every 10 s.
 */
final class ProgressBars implements Progress, AutoCloseable {
    private static final boolean IS_TERMINAL = Boolean.getBoolean("mien.terminal");
    private static final long DISPLAY_DELAY_NANOS = 500_000_000;
    private static final int LINE_WIDTH = 79;

    private final PrintWriter err;
    private long startNanos;
    private @Nullable ProgressBar bar;

    ProgressBars(PrintWriter err) {
        this.err = err;
    }

    @Override
    public void update(String task, long completed, long total) {
        if (completed == 0) {
            close();
            startNanos = System.nanoTime();
        }
        if (bar == null && completed != total && System.nanoTime() - startNanos > DISPLAY_DELAY_NANOS) {
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(total)
                    .startsFrom(completed, Duration.ofNanos(System.nanoTime() - startNanos))
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(IS_TERMINAL ? 200 : 10_000)
                    .setConsumer(new DelegatingProgressBarConsumer(
                            line -> err.printf(IS_TERMINAL ? "\r%s" : "%s%n", line), LINE_WIDTH))
                    .build();
        }
        if (bar != null) {
            bar.stepTo(completed);
        }
        if (completed == total) {
            close();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            bar = null;
            if (IS_TERMINAL) {
                err.println();
            }
        }
    }
}
