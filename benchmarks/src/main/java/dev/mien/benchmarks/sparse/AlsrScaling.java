package dev.mien.benchmarks.sparse;

import dev.mien.benchmarks.harness.BenchmarkInputs;
import dev.mien.benchmarks.harness.BenchmarkResults;
import dev.mien.benchmarks.harness.InterleavedTimer;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.sparse.Alsr;
import dev.mien.classifiers.sparse.AlsrTrainer;
import dev.mien.core.FeatureVector;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Measures ALSR latency and memory as a function of gallery size, on lfw143 with the authors' settings. */
public final class AlsrScaling {
    private static final int[] GALLERY_STRIDES = {4, 2, 1};
    private static final int ROUND_COUNT = 5;

    private AlsrScaling() {}

    /** Measures 25%, 50% and 100% of the gallery, with single-threaded timings. */
    public static void run(BenchmarkInputs inputs, BenchmarkResults results) throws IOException {
        LabelledFeatures fullGallery = AlsrDataset.LFW.readGallery(inputs);
        FeatureVector query =
                AlsrDataset.LFW.readQueries(inputs, 1000).samples().get(0).features();
        AlsrTrainer trainer = AlsrDataset.LFW.createTrainerBuilder(inputs).build();
        List<Alsr> models = new ArrayList<>();
        for (int stride : GALLERY_STRIDES) {
            LabelledFeatures gallery = fullGallery.select(face -> face % stride == 0);
            long bytesBefore = measureUsedBytes();
            models.add(trainer.train(gallery, inputs.createBatch()));
            results.add(
                    "mb_" + gallery.size(), (measureUsedBytes() - bytesBefore) / 1e6, "model size, heap and off-heap");
        }
        for (Alsr model : models) {
            int gallerySize = model.provenance().classCounts().values().stream()
                    .mapToInt(n -> n)
                    .sum();
            double[] millis = InterleavedTimer.measureMinMillis(
                    ROUND_COUNT, List.of(() -> model.rank(query), () -> model.enrol("new", List.of(query))));
            results.add("ms_" + gallerySize, millis[0], "classification of one face")
                    .add("enrol_ms_" + gallerySize, millis[1], "enrollment of one face");
        }
        results.add("heap_limit_mb", Runtime.getRuntime().maxMemory() / 1e6, "for " + fullGallery.size() + " faces");
    }

    /** Waits after the garbage collection, because a cleaner thread frees native matrices asynchronously. */
    private static long measureUsedBytes() {
        System.gc();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
                + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum();
    }
}
