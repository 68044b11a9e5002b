package dev.mien.applications.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mien.core.store.ModelFileException;
import dev.mien.testing.ByteMutator;
import dev.mien.testing.FuzzSuite;
import dev.mien.testing.StoredNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A mutated file with valid checksums must either produce finite outputs or be rejected by an explicit check in
 * the library.
 */
@ExtendWith(FixtureNetworkCacheExtension.class)
class ModelFuzzTest implements FuzzSuite {
    private static final int ITERATION_COUNT = 50;

    @Override
    public Stream<Target> targets() throws IOException {
        List<StoredNode> corpus = new ArrayList<>();
        List<Target> targets = new ArrayList<>();
        for (ModelFixture<?> fixture : ModelFixtures.all()) {
            StoredNode original = StoredNode.read(fixture.readBytes());
            corpus.addAll(original.listNodes());
            targets.add(new Target(
                    fixture.name(),
                    ITERATION_COUNT,
                    random -> loadsAndPredicts(fixture, createMutatedFile(original, corpus, random))));
        }
        return targets.stream();
    }

    private static byte[] createMutatedFile(StoredNode original, List<StoredNode> corpus, Random random) {
        if (random.nextInt(5) == 0) {
            return StoredNode.wrapContents(1, ByteMutator.mutateBytes(original.toContentBytes(), random));
        }
        StoredNode root = original.deepCopy();
        ModelTreeMutator mutator = new ModelTreeMutator(corpus, random);
        mutator.mutateTree(root);
        if (random.nextInt(4) == 0) {
            root = root.deepCopy();
            mutator.mutateTree(root);
        }
        return root.toFileBytes();
    }

    private static <T> boolean loadsAndPredicts(ModelFixture<T> fixture, byte[] file) {
        try {
            assertThat(fixture.computeOutputs(fixture.load(file)).asMap())
                    .allSatisfy((name, value) -> assertThat(value).as(name).isFinite());
            return true;
        } catch (ModelFileException e) {
            assertThat(e).hasMessageStartingWith(fixture.name() + " ");
            if (e.reason() == ModelFileException.Reason.CORRUPT) {
                assertThrownByLibraryCheck(e.getCause());
            }
        } catch (IllegalArgumentException e) {
            assertThrownByLibraryCheck(e);
        }
        return false;
    }

    private static void assertThrownByLibraryCheck(Throwable exception) {
        if (exception.getClass() != IllegalArgumentException.class
                || !exception.getStackTrace()[0].getClassName().startsWith("dev.mien.")) {
            throw new AssertionError("Expected an exception from a Mien argument check; got " + exception, exception);
        }
    }
}
