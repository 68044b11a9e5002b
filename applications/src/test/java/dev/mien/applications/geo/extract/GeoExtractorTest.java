package dev.mien.applications.geo.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.mien.applications.FaceClassifier;
import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.faces.GeoFace;
import dev.mien.applications.geo.faces.GeoFaces;
import dev.mien.applications.geo.faces.Omission;
import dev.mien.applications.geo.filter.FrontalFilter;
import dev.mien.applications.geo.photos.GeoPhoto;
import dev.mien.applications.geo.photos.GeoPhotos;
import dev.mien.applications.geo.tags.TagStatistics;
import dev.mien.applications.internal.geo.FrontalFilterTrainer;
import dev.mien.classifiers.LabelledFeatures;
import dev.mien.classifiers.Sample;
import dev.mien.classifiers.linear.OneAgainstAll;
import dev.mien.core.image.Box;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Landmarks;
import dev.mien.core.image.Point;
import dev.mien.core.internal.Seeds;
import dev.mien.features.FacePipeline;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Place;
import dev.mien.features.photo.Png;
import dev.mien.features.texture.Pixels;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeoExtractorTest {
    private static final Eyes EYES = new Eyes(new Point(22, 26), new Point(42, 26));
    private static final Face FACE = new Face(new Box(12, 12, 40, 40), EYES, 1);
    private static final Face BACKGROUND_FACE =
            new Face(new Box(0, 0, 20, 20), new Eyes(new Point(4, 50), new Point(16, 50)), 1);
    /** A stub whose detections depend on the photo's file name. */
    private static final FaceDetector DETECTOR = photo -> switch (photo.name().replaceAll(".*[\\\\/]|\\d*\\.jpg", "")) {
        case "empty" -> List.of();
        case "pair" -> List.of(BACKGROUND_FACE, FACE);
        case "small" -> List.of(new Face(FACE.box(), new Eyes(new Point(27, 26), new Point(37, 26)), 1));
        case "lowConfidence" -> List.of(new Face(FACE.box(), EYES, 0.6));
        case "nonFrontal" ->
            List.of(Face.of(
                    FACE.box(), new Landmarks(EYES, new Point(40, 36), new Point(24, 46), new Point(40, 46)), 1));
        default -> List.of(FACE);
    };

    private final GeoExtractor.Builder extractor =
            GeoExtractor.builder(DETECTOR).filter(FrontalFilter.thresholds());

    @TempDir
    Path directory;

    @Test
    void countsEveryOmittedPhotoAndFace() throws IOException {
        StringBuilder table = new StringBuilder("file,latitude,longitude,person,hat,city,tags\n");
        for (int i = 0; i < 20; i++) {
            table.append(writePhoto("plain" + i)).append(",10,20,").append(i).append(",no,Oslo,party\n");
        }
        for (String name : List.of("empty", "small", "lowConfidence", "nonFrontal")) {
            table.append(writePhoto(name)).append(",10,20,,,,party\n");
        }
        Files.copy(directory.resolve("plain0.jpg"), directory.resolve("copy.jpg"));
        table.append(writePhoto("pair") + ",30,40,,yes,Rome,party\n" + writePhoto("samePerson")
                + ",10,20,3\ncopy.jpg,10,20\nmissing.jpg,1,1\n,1,1\n" + writePhoto("unlocated") + ",,\n"
                + writePhoto("zero")
                + ",0,0\n" + writePhoto("outOfRange") + ",95,0\n");

        GeoFaces faces = extractor
                .attribute("width", (photo, face) -> Optional.of("" + face.box().width()))
                .build()
                .extract(GeoPhotos.csv(Files.writeString(directory.resolve("photos.csv"), table)));

        for (Omission reason : Omission.values()) {
            assertThat(faces.intake().count(reason))
                    .as(reason.description())
                    .isEqualTo(reason == Omission.OUTLIER ? 0 : reason == Omission.DUPLICATE ? 2 : 1);
        }
        assertThat(faces.faces()).hasSize(22);
        assertThat(faces.attributes()).containsExactly("hat", "width");
        assertThat(faces.around(new Place(30, 40), 1).faces().stream().map(GeoFace::columns))
                .containsExactly(
                        Map.of("city", "Rome", "width", "20.0"), Map.of("city", "Rome", "width", "40.0", "hat", "yes"));
        TagStatistics party = faces.tags().get(1);
        assertThat(party.tag()).isEqualTo("party");
        assertThat(party.facesPerPhoto()).containsExactly(1 / 25.0, 23 / 25.0, 1 / 25.0, 0);
        assertThat(party.sizes()[(int) (20.0 / 64 / TagStatistics.SIZE_BIN_WIDTH)])
                .isEqualTo(23 / 25.0);
        assertThat(party.positions()[12][12]).isCloseTo(24 / 25.0 / (2 * Math.PI * 1.2 * 1.2), within(1e-3));
    }

    @Test
    void suppressesTagOfOnePerson() throws IOException {
        StringBuilder table = new StringBuilder("file,latitude,longitude,Person ID,tags\n");
        for (int i = 0; i < 40; i++) {
            table.append(writePhoto("plain" + i)).append(i < 20 ? ",10,20,n/a,party\n" : ",10,20,7,alice\n");
        }

        GeoFaces faces =
                extractor.build().extract(GeoPhotos.csv(Files.writeString(directory.resolve("photos.csv"), table)));

        assertThat(faces.faces()).hasSize(21);
        assertThat(faces.tags()).extracting(TagStatistics::tag).containsExactly("(all photos)", "party");
    }

    @Test
    void boxModelReceivesWholeCrop() throws IOException {
        FacePipeline pipeline = FacePipeline.builder()
                .detector(photo -> List.of())
                .aligner(FaceAligner.box(8))
                .extractor(Pixels.raw())
                .build();
        List<GeoPhoto> photos = new ArrayList<>();
        List<Sample> samples = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            photos.add(GeoPhoto.of(directory.resolve(writePhoto("plain" + i))).at(new Place(1, 1)));
            Photo photo = Photo.read(photos.get(i).file());
            samples.add(new Sample(pipeline.features(photo, pipeline.cropped(photo)), "label " + i % 2, "person " + i));
        }
        FaceClassifier model =
                FaceClassifier.of(pipeline, OneAgainstAll.trainer().train(LabelledFeatures.of(samples)));

        GeoFaces faces =
                extractor.cropped(true).attribute("label", model).build().extract(GeoPhotos.of(photos));

        assertThat(faces.faces())
                .hasSize(20)
                .allMatch(face -> face.column("label").isPresent());
    }

    @Test
    void readsLocationsFromExif() throws IOException {
        for (int i = 0; i < 20; i++) {
            writeGeotag(writePhoto("plain" + i), 33, 70);
        }
        writeGeotag(writePhoto("zero"), 0, 0);
        writeGeotag(writePhoto("outOfRange"), 91, 70);
        writePhoto("unlocated");

        GeoFaces faces = extractor.build().extract(GeoPhotos.folder(directory));

        assertThat(faces.faces()).hasSize(20).allMatch(face -> face.place().equals(new Place(-33, 70)));
        assertThat(faces.intake().omissions())
                .containsOnly(
                        entry(Omission.NO_POSITION, 1L),
                        entry(Omission.OUT_OF_RANGE, 1L),
                        entry(Omission.ZERO_POSITION, 1L));
    }

    @Test
    void projectsAndDeduplicatesFacesAfterBasisIsFitted() throws IOException {
        List<GeoPhoto> photos = new ArrayList<>();
        for (int i = 0; i < 130; i++) {
            photos.add(GeoPhoto.of(directory.resolve(writePhoto("plain" + i % 115)))
                    .at(new Place(i % 115 / 2.0, 1)));
        }

        GeoFaces faces = extractor.basisFaces(100).build().extract(GeoPhotos.of(photos));

        assertThat(faces.faces()).hasSize(115);
        for (int i = 0; i < 115; i += 6) {
            float[] expected = faces.eigenfaces()
                    .project(Eigenfaces.ALIGNER.align(Photo.read(photos.get(i).file()), FACE));
            assertThat(faces.faces().get(i).coefficients()).containsExactly(expected, within(0.01f));
        }
    }

    @Test
    void reportsOmissionsWhenFaceCountIsBelowMin() throws IOException {
        writePhoto("unlocated");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> extractor.build().extract(GeoPhotos.folder(directory)))
                .withMessageContainingAll(
                        "requires at least 20 faces", "photos without coordinates: 1", "unlocated.jpg");
    }

    @Test
    void rejectsDuplicateAttributeNames() {
        extractor.attribute("hat", (photo, face) -> Optional.empty());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> extractor.attribute("hat", (photo, face) -> Optional.empty()))
                .withMessageContainingAll("name is \"hat\"", "[hat]");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> extractor.build().extract(new GeoPhotos(List.of(), List.of("hat"), List.of(), List.of())))
                .withMessageContaining("both a column and an estimated attribute");
    }

    @Test
    void seedKeyFormatIsStable() {
        assertThat(FrontalFilterTrainer.toSeedKey(new Eyes(new Point(1, 2.5), new Point(3e7, 4))))
                .isEqualTo("Eyes[left=Point[x=1.0, y=2.5], right=Point[x=3.0E7, y=4.0]]");
    }

    @Test
    void toStringShowsOptions() {
        assertThat(extractor.seed(7).build())
                .hasToString("GeoExtractor[attributes=[], cropped=false, basisFaces=3000, seed=7]");
        assertThat(FrontalFilter.thresholds()).hasToString("FrontalFilter[thresholds]");
    }

    private String writePhoto(String name) throws IOException {
        byte[] pixels = new byte[3 * 64 * 64];
        new Random(Seeds.derive(0, name)).nextBytes(pixels);
        try (OutputStream out = Files.newOutputStream(directory.resolve(name + ".jpg"))) {
            Png.encode(Png.toBufferedImage(Image.rgb(64, 64, pixels)), "jpeg", out);
        }
        return name + ".jpg";
    }

    /** Inserts an EXIF segment with a GPS directory after the JPEG's start-of-image marker. */
    private void writeGeotag(String name, int south, int east) throws IOException {
        byte[] jpeg = Files.readAllBytes(directory.resolve(name));
        ByteBuffer file = ByteBuffer.allocate(jpeg.length + 138)
                .put(jpeg, 0, 2)
                .putShort((short) 0xffe1)
                .putShort((short) 136);
        file.put("Exif\0\0MM\0*".getBytes(StandardCharsets.US_ASCII)).putInt(8);
        file.putShort((short) 1)
                .putInt(0x8825_0004)
                .putInt(1)
                .putInt(26)
                .putInt(0)
                .putShort((short) 4);
        IntStream.of(0x1_0002, 2, 'S' << 24, 0x2_0005, 3, 80, 0x3_0002, 2, 'E' << 24, 0x4_0005, 3, 104, 0)
                .forEach(file::putInt);
        IntStream.of(south, 1, 0, 1, 0, 1, east, 1, 0, 1, 0, 1).forEach(file::putInt);
        Files.write(directory.resolve(name), file.put(jpeg, 2, jpeg.length - 2).array());
    }
}
