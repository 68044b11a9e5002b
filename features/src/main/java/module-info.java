/** Photo decoding, face detection, alignment and feature extraction. */
// The targets of the qualified exports are compiled later, and some dependencies have no module descriptor.
@SuppressWarnings({"module", "requires-automatic"})
module dev.mien.features {
    requires transitive dev.mien.core;
    requires transitive java.desktop;
    requires com.drew.metadata;
    requires org.bytedeco.javacpp;
    requires org.bytedeco.opencv;
    requires org.slf4j;

    exports dev.mien.features;
    exports dev.mien.features.align;
    exports dev.mien.features.detect;
    exports dev.mien.features.extract;
    exports dev.mien.features.filter;
    exports dev.mien.features.llc;
    exports dev.mien.features.locate;
    exports dev.mien.features.neural;
    exports dev.mien.features.photo;
    exports dev.mien.features.sift;
    exports dev.mien.features.texture;
    exports dev.mien.features.internal to
            dev.mien.applications;

    uses dev.mien.features.photo.PhotoDecoder;

    provides dev.mien.core.store.CodecProvider with
            dev.mien.features.PipelineCodecs.Provider,
            dev.mien.features.align.AlignerCodecs.Provider,
            dev.mien.features.detect.DetectorCodecs.Provider,
            dev.mien.features.extract.ExtractorCodecs.Provider,
            dev.mien.features.filter.FilterCodecs.Provider,
            dev.mien.features.llc.CodebookCodecs.Provider,
            dev.mien.features.locate.LocatorCodecs.Provider,
            dev.mien.features.neural.NeuralCodecs.Provider,
            dev.mien.features.texture.TextureCodecs.Provider;
}
