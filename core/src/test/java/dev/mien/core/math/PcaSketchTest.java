package dev.mien.core.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.testing.RandomArrays;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PcaSketchTest {
    private static final Codecs CODECS = Codecs.of(PcaSketch.CODEC);

    @Property(seed = "1", tries = 5)
    void mergedSerializedPartitionsMatchExactPca(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<float[]> rows = List.of(RandomArrays.generateRows(600, 40, random));
        rows.forEach(row ->
                IntStream.range(0, row.length).forEach(i -> row[i] = 3 + row[i] * (float) Math.pow(0.7, i)));
        Pca exact = Pca.fit(rows, 3);
        int splitIndex = random.nextInt(rows.size());

        PcaSketch sketch = accumulateInTwoPartitions(PcaSketch.start(exact.mean(), 3), rows, splitIndex);
        while (!sketch.isLastPass()) {
            sketch = accumulateInTwoPartitions(sketch.nextPass(), rows, splitIndex);
        }
        Pca merged = sketch.finish();

        assertThat(merged.variances()).containsExactly(exact.variances(), within(1e-4));
        for (int k = 0; k < 3; k++) {
            assertThat(Math.abs(RandomArrays.dot(merged.components()[k], exact.components()[k])))
                    .isCloseTo(1, within(1e-3));
        }
    }

    @Test
    void rejectsMixedOrSkippedPasses() {
        PcaSketch first = PcaSketch.start(new float[4], 2);
        first.add(new float[] {1, 2, 3, 4});

        assertThatIllegalArgumentException()
                .isThrownBy(() -> first.merge(first.nextPass()))
                .withMessageContaining("same pass");
        assertThatIllegalArgumentException().isThrownBy(first::finish).withMessageContaining("last");
    }

    private static PcaSketch accumulateInTwoPartitions(PcaSketch sketch, List<float[]> rows, int splitIndex)
            throws IOException {
        PcaSketch remote = roundTrip(sketch.emptyCopy());
        rows.subList(0, splitIndex).forEach(sketch::add);
        rows.subList(splitIndex, rows.size()).forEach(remote::add);
        return sketch.merge(roundTrip(remote));
    }

    private static PcaSketch roundTrip(PcaSketch sketch) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ModelFile.save(sketch, CODECS, bytes);
        return ModelFile.load(PcaSketch.class, CODECS, new ByteArrayInputStream(bytes.toByteArray()), "sketch");
    }
}
