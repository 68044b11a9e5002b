package dev.mien.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/**
 * Translates the Java blocks of a Markdown page into a class that has only the imports that the page shows.
 *
 * <p>Each block can use the variables of the preceding blocks, and the fields of a generated superclass. The superclass
 * is a separate compilation unit, so its imports are not visible to the page.
 *
 * @param file the Markdown page
 * @param fixtureFile declares the superclass in the sections {@code ## imports}, {@code ## all pages} and {@code ##
 *     FILE_NAME}
 */
public record ManualPage(Path file, Path fixtureFile) {
    /** The name of the generated class whose main method runs all compiled pages. */
    public static final String MAIN_CLASS = "Manual";

    private static final Pattern JAVA_BLOCK = Pattern.compile("(?sm)^```java\\R(.*?)^```");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;\\R");

    /** Compiles {@code pages} into {@code outputDirectory}, and returns the compiler's errors, or an empty string. */
    public static String compile(List<ManualPage> pages, Path outputDirectory) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path")));
        StringBuilder main = new StringBuilder(
                "public class " + MAIN_CLASS + " { public static void main(String[] arguments) throws Exception {\n");
        for (ManualPage page : pages) {
            List<String> blocks = page.readBlocks();
            if (!blocks.isEmpty()) {
                arguments.add(writeSource(outputDirectory, page.fixtureClassName(), page.generateFixtureClass()));
                arguments.add(writeSource(outputDirectory, page.className(), page.generatePageClass(blocks)));
                main.append("new ").append(page.className()).append("().run();\n");
            }
        }
        arguments.add(writeSource(outputDirectory, MAIN_CLASS, main + "}}\n"));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        int exitStatus =
                ToolProvider.getSystemJavaCompiler().run(null, output, output, arguments.toArray(String[]::new));
        return exitStatus == 0 ? "" : "javac failed:\n" + output.toString(Charset.defaultCharset());
    }

    private static String writeSource(Path directory, String className, String source) throws IOException {
        return Files.writeString(directory.resolve(className + ".java"), source).toString();
    }

    private String className() {
        return "Page_" + file.getFileName().toString().replaceAll("\\W", "_");
    }

    private String fixtureClassName() {
        return className() + "_Fixture";
    }

    private List<String> readBlocks() throws IOException {
        return JAVA_BLOCK
                .matcher(Files.readString(file))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** Nests each block in an anonymous class inside the preceding block, so that it may redeclare a variable. */
    private String generatePageClass(List<String> blocks) {
        String imports = blocks.stream()
                .flatMap(block -> IMPORT.matcher(block).results())
                .map(MatchResult::group)
                .collect(Collectors.joining());
        String statements = blocks.stream()
                .map(block -> IMPORT.matcher(block).replaceAll(""))
                .collect(Collectors.joining("new Object() { void run() throws Exception {\n"));
        return """
                %1$s
                class %2$s extends %3$s {
                %2$s() throws Exception {}
                void run() throws Exception {
                %4$s%5$s}}
                """.formatted(
                        imports, className(), fixtureClassName(), statements, "}}.run();\n".repeat(blocks.size() - 1));
    }

    private String generateFixtureClass() throws IOException {
        String members = readFixtureSection("all pages")
                + readFixtureSection(file.getFileName().toString());
        return """
                %1$s
                class %2$s {
                %2$s() throws Exception {}
                %3$s}
                """.formatted(readFixtureSection("imports"), fixtureClassName(), members);
    }

    private String readFixtureSection(String title) throws IOException {
        return Arrays.stream(Files.readString(fixtureFile).split("(?m)^## "))
                .filter(section -> section.startsWith(title + "\n"))
                .map(section -> section.substring(title.length()))
                .collect(Collectors.joining());
    }
}
