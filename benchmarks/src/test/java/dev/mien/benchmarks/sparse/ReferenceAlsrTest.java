package dev.mien.benchmarks.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.sparse.Alsr;
import dev.mien.classifiers.sparse.AlsrTrainer;
import dev.mien.classifiers.sparse.FaceMask;
import dev.mien.features.photo.Photo;
import dev.mien.features.texture.Pixels;
import dev.mien.testing.TestData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ReferenceAlsrTest {
    /** Rounding changes a few greedy selections, so totals may differ by up to one vote of the 25 patches. */
    @Test
    @Tag("slow")
    void exhaustiveAlsrMatchesReferenceVotesOnRealFaces() throws IOException {
        Path directory = TestData.resolvePath("alsr/lfw143/images");
        List<Sample> faces = new ArrayList<>();
        for (int i = 0; i < 44; i++) {
            Path file = directory.resolve(String.format(Locale.ROOT, "%03d_%04d.jpg", 1 + i % 4, 1 + i / 4));
            faces.add(new Sample(Pixels.raw().extract(Photo.read(file).image()), "person " + i % 4, "" + i));
        }
        LabelledFeatures gallery = LabelledFeatures.of(faces.subList(0, 40));
        List<Sample> queries = faces.subList(40, 44);
        FaceMask mask = FaceMask.parse(("#...".repeat(5) + "\n" + (".".repeat(20) + "\n").repeat(4)).repeat(5));
        Alsr model = AlsrTrainer.lfw143().mask(mask).exhaustive().build().train(gallery);
        ReferenceAlsr reference = new ReferenceAlsr(gallery, mask);

        double[][] batchedVotes = reference.computeVotes(queries);

        for (int i = 0; i < queries.size(); i++) {
            double[] votes = model.examine(queries.get(i).features()).contributions().values().stream()
                    .mapToDouble(vote -> vote)
                    .toArray();
            assertThat(votes).containsExactly(batchedVotes[i], within(1.0));
            assertThat(votes).containsExactly(reference.computeVotes(queries.subList(i, i + 1))[0], within(1.0));
        }
    }
}
