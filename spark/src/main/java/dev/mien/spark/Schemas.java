package dev.mien.spark;

import dev.mien.core.internal.Preconditions;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Validates DataFrame schemas and references their columns. Names are matched case-insensitively. */
final class Schemas {
    private Schemas() {}

    /** Returns a reference to the column {@code name}, quoted so that dots are not parsed as field access. */
    static Column quoteColumn(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }

    /** Returns the column cast to {@code type}, or a null literal of that type if the column is absent. */
    static Column castOrNull(StructType schema, String name, DataType type) {
        return (hasColumn(schema, name) ? quoteColumn(name) : functions.lit(null)).cast(type);
    }

    static boolean hasColumn(StructType schema, String name) {
        return Arrays.stream(schema.fieldNames()).anyMatch(name::equalsIgnoreCase);
    }

    static StructField requireColumn(StructType schema, String name) {
        return Arrays.stream(schema.fields())
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no column \"" + name + "\". The columns are " + List.of(schema.fieldNames())));
    }

    static StructField requireColumn(StructType schema, String name, DataType type) {
        StructField field = requireColumn(schema, name);
        Preconditions.checkArgument(
                field.dataType().equals(type),
                "The column \"%s\" has type %s; expected %s",
                name,
                field.dataType().simpleString(),
                type.simpleString());
        return field;
    }

    /** Returns {@code schema} followed by the fields of {@code added}, and rejects duplicate column names. */
    static StructType appendColumns(StructType schema, StructType added) {
        StructType joined = schema;
        for (StructField field : added.fields()) {
            Preconditions.checkArgument(
                    !hasColumn(joined, field.name()),
                    "There is already a column \"%s\". Rename one of the two",
                    field.name());
            joined = joined.add(field);
        }
        return joined;
    }

    /** Returns a struct of nullable double fields. */
    static StructType createDoubleStruct(String... names) {
        return new StructType(Arrays.stream(names)
                .map(name -> DataTypes.createStructField(name, DataTypes.DoubleType, true))
                .toArray(StructField[]::new));
    }
}
