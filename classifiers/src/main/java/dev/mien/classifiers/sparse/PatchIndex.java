package dev.mien.classifiers.sparse;

import dev.mien.core.batch.Batch;
import dev.mien.core.internal.ObjectPool;
import dev.mien.core.internal.Preconditions;
import dev.mien.core.internal.store.HeapCheck;
import dev.mien.core.store.TooLargeException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The searchable index of all gallery patches. An index derived from another reuses its unchanged blocks. */
final class PatchIndex {
    final PatchGrid grid;
    final PatchSelection selection;
    final PatchProjector projector;
    final Gallery gallery;
    final List<PatchBlock> blocks;

    private final ObjectPool<PatchSearch> searchPool = new ObjectPool<>(() -> new PatchSearch(this));

    private PatchIndex(
            PatchGrid grid,
            PatchSelection selection,
            PatchProjector projector,
            Gallery gallery,
            List<PatchBlock> reusedBlocks,
            Batch batch) {
        this.grid = grid;
        this.selection = selection;
        this.projector = projector;
        this.gallery = gallery;
        grid.checkCompatible(gallery.space());
        Preconditions.checkArgument(
                projector.patchLength() == grid.patchLength(),
                "projector.patchLength is %d; expected grid.patchLength = %d",
                projector.patchLength(),
                grid.patchLength());
        checkMemory();
        List<Integer> starts = IntStream.iterate(
                        reusedBlocks.size() * PatchBlock.FACES_PER_BLOCK,
                        start -> start < gallery.size(),
                        i -> i + PatchBlock.FACES_PER_BLOCK)
                .boxed()
                .toList();
        this.blocks = Stream.concat(
                        reusedBlocks.stream(), batch.map("Indexing patches", starts, this::buildBlock).stream())
                .toList();
    }

    static PatchIndex of(
            PatchGrid grid, PatchSelection selection, PatchProjector projector, Gallery gallery, Batch batch) {
        return new PatchIndex(grid, selection, projector, gallery, List.of(), batch);
    }

    /** Returns the index of {@code other}, reusing the blocks that precede the first differing face. */
    PatchIndex withGallery(Gallery other) {
        List<PatchBlock> reusedBlocks =
                blocks.subList(0, gallery.countCommonPrefix(other) / PatchBlock.FACES_PER_BLOCK);
        return other.equals(gallery)
                ? this
                : new PatchIndex(grid, selection, projector, other, reusedBlocks, Batch.serial());
    }

    private void checkMemory() {
        long patchCount = (long) selection.imagesPerFace() * gallery.size() * grid.cellCount();
        String advice = "Use fewer faces or a coarser grid";
        if (patchCount > Integer.MAX_VALUE) {
            throw new TooLargeException(String.format(
                    Locale.ROOT, "patchCount is %,d; expected at most %,d. %s", patchCount, Integer.MAX_VALUE, advice));
        }
        // The projections are direct buffers, whose default limit equals the maximum heap size.
        HeapCheck.checkAvailable(
                String.format(
                        Locale.ROOT, "the off-heap index of %,d patches of %,d faces", patchCount, gallery.size()),
                (double) Float.BYTES * patchCount * projector.dimension(),
                advice + ", or increase -Xmx");
    }

    private PatchBlock buildBlock(int start) {
        List<short[]> images = IntStream.range(start, Math.min(gallery.size(), start + PatchBlock.FACES_PER_BLOCK))
                .mapToObj(gallery::getFace)
                .flatMap(face -> selection.mirrored() ? Stream.of(face, grid.mirror(face)) : Stream.of(face))
                .toList();
        return PatchBlock.of(images, grid, projector);
    }

    /** Runs {@link PatchSearch#selectDictionaries} on a pooled workspace that is exclusive to the calling thread. */
    void selectDictionaries(
            Map<Integer, float[]> patches, IntPredicate faceFilter, PatchSearch.DictionaryConsumer consumer) {
        searchPool.runWithInstance(search -> search.selectDictionaries(patches, faceFilter, consumer));
    }
}
