package com.example;

import dev.mien.applications.FaceAnalyzer;
import dev.mien.applications.FaceReport;
import dev.mien.features.photo.Photo;
import dev.mien.models.Pretrained;
import java.io.IOException;
import java.nio.file.Path;

/** Estimates age, gender and names for the faces in a photo. */
public final class Describe {
    private Describe() {}

    /** Prints one line per face of the photo at the path {@code arguments[0]}. */
    public static void main(String[] arguments) throws IOException {
        try (FaceAnalyzer analyzer = Pretrained.analyzer()) {
            for (FaceReport face : analyzer.analyze(Photo.read(Path.of(arguments[0])))) {
                System.out.println("Looks " + face.age() + "; " + face.gender() + "; " + face.names());
            }
        }
    }
}
