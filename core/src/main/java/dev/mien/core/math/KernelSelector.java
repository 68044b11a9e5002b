package dev.mien.core.math;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Selects the Vector API or the scalar kernels once per JVM, and records the reason. */
final class KernelSelector {
    private record Selection(Kernels kernels, String description) {}

    private static final Logger LOG = LoggerFactory.getLogger(Kernels.class);
    private static final Selection SELECTION = selectKernels();

    static final Kernels KERNELS = SELECTION.kernels;

    private KernelSelector() {}

    /** Describes the selected kernels and the reason for selecting them. */
    static String describe() {
        return SELECTION.description;
    }

    private static Selection selectKernels() {
        Optional<Module> vectorModule = ModuleLayer.boot().findModule("jdk.incubator.vector");
        if (vectorModule.isEmpty()) {
            return selectScalarKernels(
                    LOG::debug, "start Java with --add-modules jdk.incubator.vector to enable the Vector API");
        }
        try {
            if (!supportsFastVectorApi()) {
                return selectScalarKernels(
                        LOG::info, "the Vector API is slow without the C2 compiler and fused multiply-add");
            }
            // module-info.java cannot require an incubator module without a warning at startup.
            KernelSelector.class.getModule().addReads(vectorModule.get());
            Kernels kernels = Class.forName(Kernels.class.getPackageName() + ".SimdKernels")
                    .asSubclass(Kernels.class)
                    .getDeclaredConstructor()
                    .newInstance();
            return new Selection(kernels, "the Vector API, on up to " + Byte.SIZE * getMaxVectorBytes() + " bits");
        } catch (ReflectiveOperationException | LinkageError | IllegalArgumentException e) {
            return selectScalarKernels(LOG::info, "the Vector API does not work on this JVM (" + e + ")");
        }
    }

    private static Selection selectScalarKernels(Consumer<String> log, String reason) {
        log.accept("Using scalar kernels: " + reason);
        return new Selection(new ScalarKernels(), "scalar kernels: " + reason);
    }

    private static boolean supportsFastVectorApi() {
        return getVmOption("UseCompiler").equals("true")
                && (getVmOption("TieredCompilation").equals("false")
                        || getVmOption("TieredStopAtLevel").equals("4"))
                && getVmOption("UseFMA").equals("true")
                && getMaxVectorBytes() >= 16;
    }

    private static int getMaxVectorBytes() {
        return Integer.parseInt(getVmOption("MaxVectorSize"));
    }

    private static String getVmOption(String name) {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption(name)
                .getValue();
    }
}
