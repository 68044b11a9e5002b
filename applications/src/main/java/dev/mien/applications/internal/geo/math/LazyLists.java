package dev.mien.applications.internal.geo.math;

import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;

/** List views that compute their elements on access, and store none. */
public final class LazyLists {
    private LazyLists() {}

    /** Returns a view that applies {@code function} to the corresponding element of {@code items} on each access. */
    public static <T, V> List<V> transform(List<T> items, Function<T, V> function) {
        return new AbstractList<>() {
            @Override
            public V get(int index) {
                return function.apply(items.get(index));
            }

            @Override
            public int size() {
                return items.size();
            }
        };
    }
}
