package dev.mien.examples.spark;

import dev.mien.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.launcher.JavaModuleOptions;

/** Launches the main class of {@code spark-submit} with a Spark home that contains only Spark's own jars. */
final class SparkSubmitLauncher {
    private static final Pattern NON_SPARK_JARS =
            Pattern.compile("mien|target/|bytedeco|liblinear|drewnoakes|commons-csv|slf4j-simple");

    private SparkSubmitLauncher() {}

    static Process startDriver(Path sparkHome, Path log, String... arguments) throws IOException {
        Path jars = Files.createDirectories(sparkHome.resolve("jars"));
        Files.createFile(sparkHome.resolve("RELEASE"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path jar = Path.of(entry);
            String coordinates = jar.subpath(Math.max(0, jar.getNameCount() - 4), jar.getNameCount())
                    .toString();
            if (entry.endsWith(".jar") && !NON_SPARK_JARS.matcher(coordinates).find()) {
                Files.copy(jar, jars.resolve(jar.getFileName()));
            }
        }
        List<String> command = new ArrayList<>(List.of(ChildJvm.getJavaExecutable(), "-Xmx1500m"));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptions().split(" ")));
        command.addAll(List.of("-cp", jars + File.separator + "*", "org.apache.spark.deploy.SparkSubmit"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(sparkHome.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", sparkHome.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME", "localhost",
                        "JAVA_HOME", System.getProperty("java.home")));
        return builder.start();
    }
}
