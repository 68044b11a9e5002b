package dev.mien.classifiers.internal.decomposition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.batch.Batch;
import dev.mien.testing.RandomArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FactorizationTest {
    @Property(seed = "1", tries = 10)
    void nmfRecoversGeneratingComponents(@ForAll long seed) {
        Random random = new Random(seed);
        double[][] rows = new double[30][12];
        for (int row = 0; row < rows.length; row++) {
            int dominant = row % 3;
            double secondaryWeight = row < 3 ? 0 : random.nextDouble(0.5);
            Arrays.setAll(
                    rows[row],
                    i -> 1e-4
                            * (1 + i % 4)
                            * (i / 4 == dominant ? 1 : i / 4 == (dominant + 1) % 3 ? secondaryWeight : 0));
        }

        Nmf nmf = Nmf.fit(rows, 3, seed);

        for (int row = 0; row < rows.length; row++) {
            int start = 4 * (row % 3);
            assertThat(Arrays.copyOfRange(nmf.component(nmf.findDominantComponent(row)), start, start + 4))
                    .containsExactly(new double[] {0.1, 0.2, 0.3, 0.4}, within(0.01));
            assertThat(nmf.weight(row, nmf.findDominantComponent(row))).isCloseTo(1e-3, within(3e-5));
        }
    }

    @Test
    void nmfRejectsNegativeValues() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Nmf.fit(new double[][] {{1, -1}}, 1, 0))
                .withMessageContaining("negative");
    }

    @Test
    void dictionaryRecoversAtomsFromMixtures() {
        Random random = new Random(1);
        List<float[]> atoms = Stream.of(RandomArrays.generateRows(12, 50, random))
                .map(AtomDictionary::normalize)
                .toList();
        List<float[]> rows = Stream.generate(() -> {
                    float[] row = new float[50];
                    random.ints(0, 12)
                            .distinct()
                            .limit(3)
                            .forEach(k -> AtomDictionary.addScaled(row, 0.5f + random.nextFloat(), atoms.get(k)));
                    return row;
                })
                .limit(2000)
                .toList();

        AtomDictionary dictionary = AtomDictionary.learn(rows, 12, 1, Batch.onAllCores());

        assertThat(atoms.stream()
                        .filter(atom ->
                                RandomArrays.dot(atom, dictionary.atoms()[dictionary.findNearestAtom(atom)]) > 0.95))
                .hasSizeGreaterThan(9);
        assertThat(AtomDictionary.learn(rows, 12, 1, Batch.serial()).atoms()).isDeepEqualTo(dictionary.atoms());
    }

    @Test
    void codeSatisfiesLassoOptimalityConditions() {
        List<float[]> rows = List.of(RandomArrays.generateRows(100, 36, new Random(1)));
        AtomDictionary dictionary = AtomDictionary.learn(rows, 40, 1, Batch.serial());
        float[][] atoms = dictionary.atoms();

        for (float[] row : rows) {
            float[] code = dictionary.encode(row).toArray();
            float[] residual = AtomDictionary.normalize(row);
            IntStream.range(0, code.length).forEach(k -> AtomDictionary.addScaled(residual, -code[k], atoms[k]));
            for (int k = 0; k < code.length; k++) {
                assertThat(RandomArrays.dot(residual, atoms[k])).isBetween(code[k] > 0 ? 0.19 : -1, 0.21);
            }
        }
    }
}
