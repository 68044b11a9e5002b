package dev.mien.testing;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Formats the public signatures of a type, and compares them with the baseline files in the {@code api} directory. */
public final class ApiSignatures {
    private ApiSignatures() {}

    /** Parses a baseline file: binary type names, each followed by its indented signatures, and {@code #} comments. */
    public static Map<String, List<String>> readBaseline(Path file) throws IOException {
        Map<String, List<String>> signaturesByType = new LinkedHashMap<>();
        List<String> signatures = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            if (line.startsWith(" ")) {
                signatures.add(line.strip());
            } else if (!line.isBlank() && !line.startsWith("#")) {
                signatures = signaturesByType.computeIfAbsent(line, typeName -> new ArrayList<>());
            }
        }
        return signaturesByType;
    }

    /** Returns the entries of the baseline {@code file} that the class path lacks, for the selected type names. */
    public static List<String> findMissingSignatures(Path file, Predicate<String> typeNameFilter) throws IOException {
        List<String> missing = new ArrayList<>();
        readBaseline(file).forEach((typeName, expected) -> {
            if (!typeNameFilter.test(typeName)) {
                return;
            }
            try {
                Class<?> type = Class.forName(typeName, false, ApiSignatures.class.getClassLoader());
                if (!isExported(type)) {
                    missing.add(typeName + " is not exported");
                }
                Set<String> actual = listSignatures(type);
                expected.stream()
                        .filter(signature -> !containsSignature(actual, signature))
                        .forEach(signature -> missing.add(typeName + ": " + signature));
            } catch (ClassNotFoundException e) {
                missing.add(typeName + " does not exist");
            }
        });
        return missing;
    }

    /** Returns the signatures of {@code types} that mention a type in an internal package. */
    public static List<String> findInternalTypeLeaks(List<Class<?>> types) {
        return types.stream()
                .flatMap(type -> listSignatures(type).stream().map(signature -> type.getName() + ": " + signature))
                .filter(signature -> signature.matches(".*dev\\.mien\\.\\w+\\.internal\\..*"))
                .toList();
    }

    /** Returns whether {@code type} and its enclosing types are public, in a package that is not internal. */
    public static boolean isExported(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && !type.getName().contains(".internal.")
                && (type.getEnclosingClass() == null || isExported(type.getEnclosingClass()));
    }

    /** Returns the public supertypes, constructors, fields and methods of {@code type}, including inherited ones. */
    public static Set<String> listSignatures(Class<?> type) {
        Set<String> signatures = new TreeSet<>();
        addSupertypes(type, signatures);
        for (Executable constructor : type.getConstructors()) {
            signatures.add("new" + formatParameters(constructor) + formatExceptions(constructor));
        }
        for (Field field : type.getFields()) {
            signatures.add(field.getName() + ": " + formatType(field.getModifiers(), field.getGenericType()));
        }
        for (Method method : type.getMethods()) {
            signatures.add(method.getName() + formatParameters(method) + ": "
                    + formatType(method.getModifiers(), method.getGenericReturnType()) + formatExceptions(method));
        }
        return signatures;
    }

    /** Returns whether {@code expected} is one of {@code signatures}, or the bare name of one of its methods. */
    private static boolean containsSignature(Set<String> signatures, String expected) {
        return signatures.contains(expected)
                || signatures.stream().anyMatch(signature -> signature.startsWith(expected + "("));
    }

    private static void addSupertypes(Class<?> type, Set<String> signatures) {
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                .forEach(supertype -> {
                    if (Modifier.isPublic(supertype.getModifiers())) {
                        signatures.add("extends " + supertype.getName());
                    }
                    addSupertypes(supertype, signatures);
                });
    }

    private static String formatType(int modifiers, Type type) {
        return (Modifier.isStatic(modifiers) ? "static " : "") + type.getTypeName();
    }

    private static String formatParameters(Executable executable) {
        String parameters = joinTypeNames(executable.getGenericParameterTypes());
        return "(" + (executable.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")";
    }

    private static String formatExceptions(Executable executable) {
        Type[] exceptions = executable.getGenericExceptionTypes();
        return exceptions.length == 0 ? "" : " throws " + joinTypeNames(exceptions);
    }

    private static String joinTypeNames(Type[] types) {
        return Arrays.stream(types).map(Type::getTypeName).collect(Collectors.joining(", "));
    }
}
