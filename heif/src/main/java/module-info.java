/** Optional HEIC and AVIF decoding with FFmpeg. */
module dev.mien.heif {
    requires transitive dev.mien.features;
    requires org.bytedeco.ffmpeg;

    exports dev.mien.heif;

    provides dev.mien.features.photo.PhotoDecoder with
            dev.mien.heif.HeifDecoder;
}
