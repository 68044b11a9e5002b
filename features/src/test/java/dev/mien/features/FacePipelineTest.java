package dev.mien.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.core.FeatureVector;
import dev.mien.core.image.Eyes;
import dev.mien.core.image.Face;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.internal.store.Fingerprint;
import dev.mien.core.store.Codecs;
import dev.mien.core.store.ModelFile;
import dev.mien.features.align.FaceAligner;
import dev.mien.features.detect.FaceDetector;
import dev.mien.features.extract.FeatureExtractor;
import dev.mien.features.extract.JoinedExtractor;
import dev.mien.features.extract.SymmetricExtractor;
import dev.mien.features.filter.FaceFilter;
import dev.mien.features.photo.Photo;
import dev.mien.features.texture.Hog;
import dev.mien.features.texture.Lbp;
import dev.mien.features.texture.Pixels;
import dev.mien.testing.Portrait;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FacePipelineTest {
    private static final Photo PHOTO = Photo.of(TestImages.loadPortrait());
    private static final FeatureExtractor JOINED_EXTRACTOR = JoinedExtractor.of(
            FaceFilter.tanTriggs()
                    .before(FaceFilter.ellipse(0.9, 1).before(Lbp.standard().withRadii(1, 2))),
            FaceFilter.equalisation().before(Hog.standard().withCell(10).withDirections(6)),
            Pixels.standardised());

    private static FacePipeline.Builder createBuilder(FeatureExtractor extractor) {
        return FacePipeline.builder().extractor(extractor);
    }

    @Test
    void joinedExtractorsKeepTheirChannels() {
        FeatureVector joined = createBuilder(JOINED_EXTRACTOR).build().features(PHOTO, Portrait.EYES);

        assertThat(joined.space().channelLengths()).containsExactly(80 * 59, 80 * 59, 11 * 14 * 24, 120 * 150);
        assertThat(joined.channel(3).toArray())
                .isEqualTo(createBuilder(Pixels.standardised())
                        .build()
                        .features(PHOTO, Portrait.EYES)
                        .toArray());
    }

    @Test
    void featureSpaceDependsOnAlignerAndExtractorButNotDetector() {
        FacePipeline baseline = createBuilder(Hog.standard()).build();

        assertThat(baseline.toBuilder().detector(photo -> List.of()).build().space())
                .isEqualTo(baseline.space());
        assertThat(Stream.of(
                                baseline.toBuilder(),
                                baseline.toBuilder()
                                        .aligner(FaceAligner.builder()
                                                .eyeSpan(0.4)
                                                .build()),
                                createBuilder(FaceFilter.tanTriggs().before(Hog.standard())),
                                createBuilder(FaceFilter.tanTriggs(0.3, 1, 2).before(Hog.standard())),
                                createBuilder(Lbp.standard().withGrid(8, 10)),
                                createBuilder(Lbp.standard().withGrid(10, 8)))
                        .map(builder -> builder.build().space().id()))
                .doesNotHaveDuplicates();
    }

    @Test
    void loadedPipelineProducesSameFacesAndFeatures() throws IOException {
        FacePipeline saved =
                createBuilder(JOINED_EXTRACTOR).detector(FaceDetector.haar(0.2)).build();

        FacePipeline loaded = TestImages.saveAndLoad(saved, FacePipeline.class, Codecs.installed());

        Face face = saved.detect(PHOTO).get(0);
        assertThat(loaded.detect(PHOTO)).containsExactly(face);
        assertThat(loaded.space()).isEqualTo(saved.space());
        assertThat(loaded.features(PHOTO, face).toArray())
                .isEqualTo(saved.features(PHOTO, face).toArray());
    }

    @Test
    void saveFailsForComponentWithoutCodec() {
        FacePipeline pipeline =
                createBuilder(Pixels.raw()).detector(photo -> List.of()).build();

        assertThatThrownBy(() -> ModelFile.save(pipeline, Codecs.installed(), OutputStream.nullOutputStream()))
                .hasMessageContaining("has no codec");
    }

    @Test
    void closeClosesEveryComponentEvenIfOneThrows() {
        List<String> closed = new ArrayList<>();
        record FailingFilter(String name, List<String> closed) implements FaceFilter, AutoCloseable {
            @Override
            public Image apply(Image face) {
                return face;
            }

            @Override
            public String id() {
                return name;
            }

            @Override
            public void close() throws IOException {
                closed.add(name);
                throw new IOException(name);
            }
        }
        FeatureExtractor extractor = JoinedExtractor.of(
                new FailingFilter("first", closed).before(Pixels.raw()),
                new FailingFilter("second", closed).before(Pixels.raw()));

        assertThatThrownBy(createBuilder(extractor).build()::close).hasMessageContaining("Failed to close");
        assertThat(closed).containsExactly("first", "second");
    }

    /** Saved models depend on these golden values. A change to the aligned pixels must also change the aligner's id. */
    @Test
    void defaultAlignmentAndSpaceIdMatchGoldenValues() {
        Photo pattern =
                Photo.of(TestImages.createGray(900, 900, (x, y) -> (x * x / 50 + y * y / 70 + x * y / 90) % 256));
        FaceAligner aligner = FaceAligner.builder().build();

        Image aligned = aligner.align(pattern, new Eyes(new Point(380, 400), new Point(520, 430)));

        assertThat(Fingerprint.of(aligned.pixels()) + " "
                        + createBuilder(JOINED_EXTRACTOR).build().space().id())
                .isEqualTo("29174a2a2a6577a74d1311f6f75367b7 f2a33ee653886fec300e2e070c29ed35");
    }

    @Test
    void buildRequiresExtractor() {
        assertThatThrownBy(() -> FacePipeline.builder().build()).hasMessageContaining("extractor is not set");
    }

    @Test
    void toStringListsComponentsAndSettings() {
        FeatureExtractor extractor =
                JoinedExtractor.of(Lbp.standard(), SymmetricExtractor.of(Hog.standard()), Pixels.raw());

        assertThat(createBuilder(extractor).build())
                .hasToString("FacePipeline[detector=HaarDetector[smallestFace=0.0125],"
                        + " aligner=TemplateAligner[120x150 grayscale, 2 landmarks],"
                        + " extractor=JoinedExtractor[Lbp[grid=8x10, radii=[1, 2, 3]],"
                        + " SymmetricExtractor[Hog[cellSize=8, orientationCount=9]], Pixels[scaling=RAW]]]");
    }
}
