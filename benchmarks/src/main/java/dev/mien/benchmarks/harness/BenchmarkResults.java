package dev.mien.benchmarks.harness;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The metrics of a benchmark run, formatted as a human-readable table followed by one line of JSON. */
public final class BenchmarkResults {
    private final JsonObject json = new JsonObject();
    private final List<String> tableRows = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();

    /** Adds a metric to the table and, under {@code key}, to the JSON object. */
    public BenchmarkResults add(String key, double value, String description) {
        json.addProperty(key, (float) value);
        tableRows.add(String.format(Locale.ROOT, "%-26s %10.4f  %s", key, value, description));
        return this;
    }

    /** Adds a metric, and records a failure if {@code value} is below {@code minimum} or is NaN. */
    public BenchmarkResults addAtLeast(String key, double value, double minimum, String description) {
        if (!(value >= minimum)) {
            failures.add(String.format(Locale.ROOT, "%s is %.2f; expected at least %.2f", key, value, minimum));
        }
        return add(key, value, description + "; at least " + minimum);
    }

    /** Adds a line of text to the table only. */
    public BenchmarkResults addNote(String text) {
        tableRows.add(text);
        return this;
    }

    /** Returns one message for each metric that is below its minimum. */
    public List<String> failures() {
        return List.copyOf(failures);
    }

    @Override
    public String toString() {
        return String.join(System.lineSeparator(), tableRows) + System.lineSeparator() + json;
    }
}
