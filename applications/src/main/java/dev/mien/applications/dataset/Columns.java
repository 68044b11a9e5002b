package dev.mien.applications.dataset;

import dev.mien.applications.internal.dataset.LabelNormalizer;
import dev.mien.classifiers.Attribute;

/** Exposes CSV columns as attributes of the extracted faces. */
public final class Columns {
    private Columns() {}

    /**
     * Returns the attribute for a column. Its values are normalized to lower case, so that spelling variants are equal.
     *
     * @param header the column header; case and spacing are ignored
     * @return an attribute named {@code header}
     */
    public static Attribute attribute(String header) {
        return Attribute.column(LabelNormalizer.toColumnName(header)).map(header, LabelNormalizer::toKey);
    }
}
