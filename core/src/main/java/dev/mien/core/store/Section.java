package dev.mien.core.store;

import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.ModelNode;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The named fields of one serialized object, as passed to the reader of its {@link Codec}. Arrays are returned
 * without copying.
 */
public final class Section {
    private final ModelNode node;
    private final Codecs codecs;

    Section(ModelNode node, Codecs codecs) {
        this.node = node;
        this.codecs = codecs;
    }

    /**
     * Tests whether an optional field is present.
     *
     * @param name the field name
     * @return whether the field was written
     */
    public boolean has(String name) {
        return node.values().containsKey(name);
    }

    /**
     * Reads a 32-bit integer.
     *
     * @param name the field name
     * @return the value
     * @throws IllegalArgumentException if the field is missing, has another type or overflows {@code int}
     */
    public int integer(String name) {
        long value = longInteger(name);
        Preconditions.checkArgument(
                value == (int) value,
                "Field \"%s\" of %s must be a 32-bit integer; got %d",
                name,
                node.codecId(),
                value);
        return (int) value;
    }

    /**
     * Reads a 64-bit integer.
     *
     * @param name the field name
     * @return the value
     * @throws IllegalArgumentException if the field is missing or has another type
     */
    public long longInteger(String name) {
        return getValue(name, Long.class);
    }

    /**
     * Reads a floating-point number.
     *
     * @param name the field name
     * @return the value, which may be NaN or infinite
     * @throws IllegalArgumentException if the field is missing or has another type
     */
    public double number(String name) {
        return getValue(name, Double.class);
    }

    /**
     * Reads a string.
     *
     * @param name the field name
     * @return the value
     * @throws IllegalArgumentException if the field is missing or has another type
     */
    public String text(String name) {
        return getValue(name, String.class);
    }

    /**
     * Reads a list of strings.
     *
     * @param name the field name
     * @return an unmodifiable list
     * @throws IllegalArgumentException if the field is missing or has another type
     */
    public List<String> texts(String name) {
        return getList(name, String.class);
    }

    /**
     * Reads a byte array.
     *
     * @param name the field name
     * @return the array
     * @throws IllegalArgumentException if the field is missing or has another type
     */
    public byte[] bytes(String name) {
        return getValue(name, byte[].class);
    }

    /**
     * Reads an array of 16-bit integers.
     *
     * @param name the field name
     * @return the array
     * @throws IllegalArgumentException if the field is missing or has another type
     */
    public short[] shorts(String name) {
        return getValue(name, short[].class);
    }

    /**
     * Reads an array of 32-bit integers.
     *
     * @param name the field name
     * @return the array
     * @throws IllegalArgumentException if the field is missing or has another type
     */
    public int[] ints(String name) {
        return getValue(name, int[].class);
    }

    /**
     * Reads a float array.
     *
     * @param name the field name
     * @return the array
     * @throws IllegalArgumentException if the field is missing or has another type
     */
    public float[] floats(String name) {
        return getValue(name, float[].class);
    }

    /**
     * Reads a list of float arrays.
     *
     * @param name the field name
     * @return the rows, which may differ in length
     * @throws IllegalArgumentException if the field is missing or has another type
     */
    public float[][] rows(String name) {
        return getList(name, float[].class).toArray(float[][]::new);
    }

    /**
     * Decodes a nested object with its codec.
     *
     * @param <T> the object type
     * @param name the field name
     * @param type the expected class, or a supertype
     * @return the object
     * @throws IllegalArgumentException if the field is missing, has another type or is invalid
     */
    public <T> T part(String name, Class<T> type) {
        return castValue(name, codecs.decode(getValue(name, ModelNode.class)), type);
    }

    /**
     * Decodes a list of nested objects with their codecs.
     *
     * @param <T> the element type
     * @param name the field name
     * @param type the expected class of the elements, or a supertype
     * @return an unmodifiable list
     * @throws IllegalArgumentException if the field is missing, has another type or is invalid
     */
    public <T> List<T> parts(String name, Class<T> type) {
        return getList(name, ModelNode.class).stream()
                .map(part -> castValue(name, codecs.decode(part), type))
                .toList();
    }

    private <T> List<T> getList(String name, Class<T> type) {
        List<?> values = getValue(name, List.class);
        return values.stream().map(value -> castValue(name, value, type)).toList();
    }

    private <T> T getValue(String name, Class<T> type) {
        return castValue(name, node.values().get(name), type);
    }

    private <T> T castValue(String name, @Nullable Object value, Class<T> type) {
        if (value == null || !type.isInstance(value)) {
            throw new IllegalArgumentException(
                    node.codecId() + " has no field \"" + name + "\" of type " + type.getSimpleName());
        }
        return type.cast(value);
    }

    /**
     * Collects the named fields of one object. Each method corresponds to the read method of the same name in
     * {@link Section}, and throws {@link IllegalArgumentException} if the field name is already in use. Arrays are
     * not copied.
     */
    public static final class Writer {
        private final Codecs codecs;
        private final Map<String, Object> values = new TreeMap<>();

        Writer(Codecs codecs) {
            this.codecs = codecs;
        }

        /**
         * Writes an integer.
         *
         * @param name the field name
         * @param value the value
         * @return this writer
         */
        public Writer integer(String name, long value) {
            return putValue(name, value);
        }

        /**
         * Writes a floating-point number.
         *
         * @param name the field name
         * @param value the value
         * @return this writer
         */
        public Writer number(String name, double value) {
            return putValue(name, value);
        }

        /**
         * Writes a string.
         *
         * @param name the field name
         * @param value the value
         * @return this writer
         */
        public Writer text(String name, String value) {
            return putValue(name, value);
        }

        /**
         * Writes a list of strings.
         *
         * @param name the field name
         * @param value the strings, in iteration order
         * @return this writer
         */
        public Writer texts(String name, Collection<String> value) {
            return putValue(name, List.copyOf(value));
        }

        /**
         * Writes a byte array.
         *
         * @param name the field name
         * @param value the array
         * @return this writer
         */
        public Writer bytes(String name, byte[] value) {
            return putValue(name, value);
        }

        /**
         * Writes an array of 16-bit integers.
         *
         * @param name the field name
         * @param value the array
         * @return this writer
         */
        public Writer shorts(String name, short[] value) {
            return putValue(name, value);
        }

        /**
         * Writes an array of 32-bit integers.
         *
         * @param name the field name
         * @param value the array
         * @return this writer
         */
        public Writer ints(String name, int[] value) {
            return putValue(name, value);
        }

        /**
         * Writes a float array.
         *
         * @param name the field name
         * @param value the array
         * @return this writer
         */
        public Writer floats(String name, float[] value) {
            return putValue(name, value);
        }

        /**
         * Writes a list of float arrays.
         *
         * @param name the field name
         * @param value the rows, which may differ in length
         * @return this writer
         */
        public Writer rows(String name, float[][] value) {
            return putValue(name, Arrays.asList(value));
        }

        /**
         * Encodes a nested object with its codec.
         *
         * @param name the field name
         * @param value the object
         * @return this writer
         * @throws IllegalArgumentException if the object has no codec
         */
        public Writer part(String name, Object value) {
            return putValue(name, codecs.encode(value));
        }

        /**
         * Encodes a list of nested objects with their codecs.
         *
         * @param name the field name
         * @param value the objects
         * @return this writer
         * @throws IllegalArgumentException if an object has no codec
         */
        public Writer parts(String name, List<?> value) {
            return putValue(name, value.stream().map(codecs::encode).toList());
        }

        private Writer putValue(String name, Object value) {
            Preconditions.checkArgument(values.put(name, value) == null, "Field \"%s\" is written twice", name);
            return this;
        }

        ModelNode toNode(String codecId) {
            return new ModelNode(codecId, values);
        }
    }
}
