package dev.mien.classifiers;

import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * An auxiliary categorical attribute of the training faces, such as gender, for trainers that use more than the label.
 *
 * @param name the attribute's name
 * @param value returns a sample's value, or an empty string if the value is missing
 */
public record Attribute(String name, Function<Sample, String> value) {
    /**
     * {@return an attribute that reads one of the {@linkplain Sample#columns() metadata columns} verbatim}
     *
     * @param name the name of the column and of the attribute
     */
    public static Attribute column(String name) {
        return new Attribute(name, sample -> sample.column(name));
    }

    /**
     * {@return an attribute that reads each sample's label}
     *
     * @param name the attribute's name
     */
    public static Attribute label(String name) {
        return new Attribute(name, Sample::label);
    }

    /**
     * {@return an attribute whose values are derived from this one's}
     *
     * @param newName the name of the derived attribute
     * @param mapper transforms each non-empty value; empty values stay empty
     */
    public Attribute map(String newName, UnaryOperator<String> mapper) {
        return new Attribute(newName, value.andThen(text -> text.isEmpty() ? text : mapper.apply(text)));
    }

    /**
     * {@return the sample's value of this attribute, or an empty string if it is missing}
     *
     * @param sample the sample to read
     */
    public String of(Sample sample) {
        return value.apply(sample);
    }
}
