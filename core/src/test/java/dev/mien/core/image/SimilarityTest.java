package dev.mien.core.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class SimilarityTest {
    private static final List<Point> SHAPE = Point.listOf(0, 0, 4, 1, 2, 5, -3, 2);

    @Test
    void clockwiseRotationMapsPositiveXToPositiveY() {
        Point transformed = Similarity.around(new Point(1, 1), new Point(10, 20), 2, Math.PI / 2)
                .apply(new Point(2, 1));

        assertThat(transformed.distanceTo(new Point(10, 22))).isLessThan(1e-12);
    }

    @Property(seed = "1")
    void fitRecoversTransformAndInverse(
            @ForAll @DoubleRange(min = 0.1, max = 50) double scale,
            @ForAll @DoubleRange(min = -3, max = 3) double angle) {
        List<Point> transformed = Similarity.around(new Point(1, 2), new Point(-7, 30), scale, angle)
                .apply(SHAPE);

        Similarity fitted = Similarity.fit(SHAPE, transformed);

        assertThat(fitted.scale()).isCloseTo(scale, within(1e-9));
        assertThat(fitted.angle()).isCloseTo(angle, within(1e-9));
        assertThat(fitted.inverse().apply(transformed.get(2)).distanceTo(SHAPE.get(2)))
                .isLessThan(1e-9);
    }

    @Test
    void andThenAppliesReceiverFirst() {
        Similarity translateThenScale = new Similarity(1, 0, 3, 0).andThen(new Similarity(2, 0, 0, 0));

        assertThat(translateThenScale.apply(new Point(1, 1))).isEqualTo(new Point(8, 2));
    }

    @Test
    void fitRejectsCoincidentPoints() {
        assertThatThrownBy(() -> Similarity.fit(Point.listOf(1, 1, 1, 1), Point.listOf(0, 0, 1, 1)))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
