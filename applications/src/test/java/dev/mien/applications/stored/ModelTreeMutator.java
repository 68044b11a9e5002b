package dev.mien.applications.stored;

import static dev.mien.testing.ByteMutator.pickRandom;

import dev.mien.testing.StoredNode;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Mutates the values and structure of a model file's node tree, to reach validation code past the checksums.
 */
final class ModelTreeMutator {
    private static final List<Long> INTEGERS = List.of(
            0L,
            1L,
            -1L,
            2L,
            7L,
            64L,
            65_536L,
            1L << 30,
            (long) Integer.MAX_VALUE,
            Integer.MAX_VALUE - 1L,
            (long) Integer.MIN_VALUE,
            Long.MAX_VALUE);
    private static final List<Double> NUMBERS = List.of(
            0.0,
            1.0,
            -1.0,
            0.01,
            100.0,
            1e-40,
            1e18,
            3e38,
            -3e38,
            1e300,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY);
    private static final List<String> STRINGS = List.of("", "NaN", "-1e308", "1e308", "../x", "%s", "a".repeat(5000));
    private static final int MAX_NESTING_DEPTH = 40;

    private final Random random;
    private final List<StoredNode> corpus;

    /** Creates a mutator that splices in nodes from {@code corpus}. */
    ModelTreeMutator(List<StoredNode> corpus, Random random) {
        this.random = random;
        this.corpus = corpus;
    }

    void mutateTree(StoredNode root) {
        StoredNode node = pickRandom(root.listNodes(), random);
        if (node.values().isEmpty()) {
            return;
        }
        String name = pickRandom(List.copyOf(node.values().keySet()), random);
        switch (random.nextInt(20)) {
            case 0 -> node.values().remove(name);
            case 1 ->
                node.values()
                        .put(
                                name,
                                pickRandom(List.copyOf(node.deepCopy().values().values()), random));
            case 2, 3 -> nestInItself(node, name);
            default -> node.values().put(name, mutateValue(node.values().get(name)));
        }
    }

    /** Nests a node inside itself to a random depth. */
    private void nestInItself(StoredNode node, String name) {
        for (int remaining = 1 + random.nextInt(MAX_NESTING_DEPTH); remaining > 0; remaining--) {
            StoredNode inner = StoredNode.of(node.codecId(), node.values());
            node.values().put(name, inner.values().get(name) instanceof List ? List.of(inner) : inner);
        }
    }

    private Object mutateValue(Object value) {
        if (value instanceof Long integer) {
            return random.nextBoolean() ? pickRandom(INTEGERS, random) : integer + random.nextInt(-2, 3);
        } else if (value instanceof Double) {
            return pickRandom(NUMBERS, random);
        } else if (value instanceof String) {
            return pickRandom(STRINGS, random);
        } else if (value instanceof StoredNode node) {
            List<StoredNode> sameCodec = corpus.stream()
                    .filter(candidate -> candidate.codecId().equals(node.codecId()))
                    .toList();
            return pickRandom(sameCodec.isEmpty() || random.nextBoolean() ? corpus : sameCodec, random)
                    .deepCopy();
        }
        return value instanceof List<?> list ? mutateList(list) : mutateArray(value);
    }

    private List<Object> mutateList(List<?> original) {
        List<Object> list = new ArrayList<>(original);
        if (list.isEmpty()) {
            return List.of(pickRandom(corpus, random).deepCopy());
        }
        int index = random.nextInt(list.size());
        switch (random.nextInt(8)) {
            case 0 -> list.clear();
            case 1 -> list.remove(index);
            case 2 -> list.add(list.get(index));
            case 3 -> list.set(index, pickRandom(list, random));
            case 4 -> list.replaceAll(this::mutateValue);
            default -> list.set(index, mutateValue(list.get(index)));
        }
        return list;
    }

    private Object mutateArray(Object original) {
        int length = Array.getLength(original);
        boolean resized = length == 0 || random.nextInt(3) == 0;
        int newLength = resized ? pickRandom(List.of(0, 1, length / 2, length + 1, 2 * length), random) : length;
        Object array = Array.newInstance(original.getClass().getComponentType(), newLength);
        System.arraycopy(original, 0, array, 0, Math.min(length, newLength));
        if (!resized) {
            Object element = pickElement(array);
            IntStream indices =
                    random.nextInt(3) == 0 ? IntStream.range(0, length) : IntStream.of(random.nextInt(length));
            indices.forEach(index -> Array.set(array, index, element));
        }
        return array;
    }

    private Object pickElement(Object array) {
        Long integer = pickRandom(INTEGERS, random);
        if (array instanceof float[]) {
            return pickRandom(NUMBERS, random).floatValue();
        }
        return array instanceof int[] ? (Object) integer.intValue() : (Object) integer.byteValue();
    }
}
