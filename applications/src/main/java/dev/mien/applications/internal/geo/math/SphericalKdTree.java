package dev.mien.applications.internal.geo.math;

import dev.mien.core.internal.Preconditions;
import dev.mien.features.photo.Place;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * A k-d tree over the unit vectors of locations, for radius and nearest-neighbor queries. Immutable and thread-safe.
 */
public final class SphericalKdTree {
    private static final int LEAF_SIZE = 8;

    /** Consumes the points within the current search radius, which it may shrink. */
    private interface Visitor {
        void accept(int slot, double squaredChord);

        double maxSquaredChord();
    }

    /**
     * The x, y and z of each slot. The tree is implicit: the middle slot of a range splits it along that slot's axis.
     */
    private final double[] coordinates;

    private final int[] inputIndices;
    private final byte[] splitAxes;

    /** Builds the tree. Queries identify a location by its index in {@code places}. */
    public SphericalKdTree(List<Place> places) {
        this.coordinates = new double[3 * places.size()];
        this.inputIndices = IntStream.range(0, places.size()).toArray();
        this.splitAxes = new byte[places.size()];
        for (int i = 0; i < inputIndices.length; i++) {
            UnitVector3 vector = UnitVector3.of(places.get(i));
            for (int axis = 0; axis < 3; axis++) {
                coordinates[3 * i + axis] = vector.component(axis);
            }
        }
        buildSubtree(0, inputIndices.length, new Random(0));
    }

    /**
     * Passes the unit vector and the index of each location within {@code radiusDegrees} to {@code consumer}, in a
     * deterministic order.
     */
    public void forEachWithin(Place center, double radiusDegrees, ObjIntConsumer<UnitVector3> consumer) {
        double chord = 2 * Math.sin(Math.toRadians(Math.min(180, radiusDegrees)) / 2);
        search(UnitVector3.of(center), 0, inputIndices.length, new Visitor() {
            @Override
            public void accept(int slot, double squaredChord) {
                consumer.accept(getVector(slot), inputIndices[slot]);
            }

            @Override
            public double maxSquaredChord() {
                return chord * chord * (1 + 1e-12);
            }
        });
    }

    /**
     * Returns the indices of up to {@code count} nearest locations that match {@code filter}, by ascending distance.
     */
    public int[] findNearest(Place center, int count, IntPredicate filter) {
        int[] indices = new int[Preconditions.checkAtLeast("count", count, 1)];
        double[] squaredChords = new double[count];
        Arrays.fill(squaredChords, Double.POSITIVE_INFINITY);
        search(UnitVector3.of(center), 0, inputIndices.length, new Visitor() {
            @Override
            public void accept(int slot, double squaredChord) {
                if (filter.test(inputIndices[slot])) {
                    int rank = count - 1;
                    for (; rank > 0 && squaredChords[rank - 1] > squaredChord; rank--) {
                        squaredChords[rank] = squaredChords[rank - 1];
                        indices[rank] = indices[rank - 1];
                    }
                    squaredChords[rank] = squaredChord;
                    indices[rank] = inputIndices[slot];
                }
            }

            @Override
            public double maxSquaredChord() {
                return squaredChords[count - 1];
            }
        });
        return squaredChords[count - 1] < Double.POSITIVE_INFINITY
                ? indices
                : Arrays.copyOf(indices, (int)
                        Arrays.stream(squaredChords).filter(Double::isFinite).count());
    }

    private void search(UnitVector3 center, int from, int to, Visitor visitor) {
        if (to - from <= LEAF_SIZE) {
            for (int slot = from; slot < to; slot++) {
                visit(center, slot, visitor);
            }
            return;
        }
        int middle = (from + to) >>> 1;
        double planeOffset = center.component(splitAxes[middle]) - getCoordinate(middle, splitAxes[middle]);
        visit(center, middle, visitor);
        search(center, planeOffset < 0 ? from : middle + 1, planeOffset < 0 ? middle : to, visitor);
        if (planeOffset * planeOffset <= visitor.maxSquaredChord()) {
            search(center, planeOffset < 0 ? middle + 1 : from, planeOffset < 0 ? to : middle, visitor);
        }
    }

    private void visit(UnitVector3 center, int slot, Visitor visitor) {
        double squaredChord = center.squaredChordTo(getVector(slot));
        if (squaredChord <= visitor.maxSquaredChord()) {
            visitor.accept(slot, squaredChord);
        }
    }

    private void buildSubtree(int from, int to, Random random) {
        if (to - from > LEAF_SIZE) {
            int middle = (from + to) >>> 1;
            int axis = findWidestAxis(from, to);
            quickselect(from, to - 1, middle, axis, random);
            splitAxes[middle] = (byte) axis;
            buildSubtree(from, middle, random);
            buildSubtree(middle + 1, to, random);
        }
    }

    private int findWidestAxis(int from, int to) {
        int widest = 0;
        double maxSpread = 0;
        for (int axis = 0; axis < 3; axis++) {
            double low = 1;
            double high = -1;
            for (int slot = from; slot < to; slot++) {
                low = Math.min(low, getCoordinate(slot, axis));
                high = Math.max(high, getCoordinate(slot, axis));
            }
            widest = high - low > maxSpread ? axis : widest;
            maxSpread = Math.max(maxSpread, high - low);
        }
        return widest;
    }

    /** Selects with Hoare partitioning, which stays linear when many coordinates are equal. */
    private void quickselect(int first, int last, int targetSlot, int axis, Random random) {
        int low = first;
        int high = last;
        while (low < high) {
            double pivot = getCoordinate(low + random.nextInt(high - low + 1), axis);
            int left = low;
            int right = high;
            while (left <= right) {
                while (getCoordinate(left, axis) < pivot) {
                    left++;
                }
                while (getCoordinate(right, axis) > pivot) {
                    right--;
                }
                if (left <= right) {
                    swap(left++, right--);
                }
            }
            low = targetSlot > right ? left : low;
            high = targetSlot < left ? right : high;
        }
    }

    private void swap(int a, int b) {
        int inputIndex = inputIndices[a];
        inputIndices[a] = inputIndices[b];
        inputIndices[b] = inputIndex;
        for (int axis = 0; axis < 3; axis++) {
            double swapped = getCoordinate(a, axis);
            coordinates[3 * a + axis] = getCoordinate(b, axis);
            coordinates[3 * b + axis] = swapped;
        }
    }

    private double getCoordinate(int slot, int axis) {
        return coordinates[3 * slot + axis];
    }

    private UnitVector3 getVector(int slot) {
        return new UnitVector3(getCoordinate(slot, 0), getCoordinate(slot, 1), getCoordinate(slot, 2));
    }
}
