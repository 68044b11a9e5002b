package dev.mien.examples;

import dev.mien.features.Diagnostics;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The {@code doctor} command: prints the runtime diagnostics. */
@Command(name = "doctor", description = "Report the native libraries, BLAS and SIMD kernels in use.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class DoctorCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Override
    public Integer call() {
        Diagnostics diagnostics = Diagnostics.run();
        command.commandLine().getOut().println(diagnostics);
        return diagnostics.healthy() ? 0 : Main.EXIT_INPUT_FAILED;
    }
}
