package dev.mien.heif;

import dev.mien.heif.CodedImage.Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVPixFmtDescriptor;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.ffmpeg.global.avutil;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/** Decodes one coded image with libavcodec, on the calling thread. No native memory outlives a call. */
final class FrameDecoder {
    private FrameDecoder() {}

    /** Passes the decoded frame to {@code consumer}, which must not retain it. FFmpeg must have been loaded. */
    static void decode(CodedImage image, Consumer<Frame> consumer) throws IOException {
        BitstreamValidator.validate(image);
        // FFmpeg's default AV1 decoder requires hardware acceleration.
        AVCodec codec = avcodec.avcodec_find_decoder_by_name(image.codec() == Codec.HEVC ? "hevc" : "libaom-av1");
        AVCodecContext context = avcodec.avcodec_alloc_context3(codec);
        AVPacket packet = avcodec.av_packet_alloc();
        AVFrame frame = avutil.av_frame_alloc();
        try {
            configureContext(checkAllocated(context), image);
            checkStatus(avcodec.avcodec_open2(context, codec, (AVDictionary) null), image);
            checkStatus(
                    avcodec.av_new_packet(checkAllocated(packet), image.data().remaining()), image);
            copyToNative(image.data(), packet.data());
            checkStatus(avcodec.avcodec_send_packet(context, packet), image);
            // A null packet flushes the frame out of the decoder's reordering buffer.
            checkStatus(avcodec.avcodec_send_packet(context, null), image);
            checkStatus(avcodec.avcodec_receive_frame(context, checkAllocated(frame)), image);
            if (frame.width() < image.width() || frame.height() < image.height()) {
                throw new IOException("its " + image.codec() + " frame is " + frame.width() + "x" + frame.height()
                        + "; expected " + image.width() + "x" + image.height());
            }
            consumer.accept(wrapFrame(frame));
        } finally {
            avutil.av_frame_free(frame);
            avcodec.av_packet_free(packet);
            avcodec.avcodec_free_context(context);
        }
    }

    private static void configureContext(AVCodecContext context, CodedImage image) {
        context.thread_count(1);
        context.max_pixels(Math.min(Integer.MAX_VALUE, image.getMaxPixelCount()));
        // Reports errors instead of concealing them, and verifies the picture hash if the bitstream has one.
        context.err_recognition(avcodec.AV_EF_EXPLODE | avcodec.AV_EF_CRCCHECK);
        // Applies a left conformance window offset exactly.
        context.flags(context.flags() | avcodec.AV_CODEC_FLAG_UNALIGNED);
        int length = image.configuration().remaining();
        // The context owns this buffer.
        BytePointer extradata = new BytePointer(
                checkAllocated(avutil.av_mallocz((long) length + avcodec.AV_INPUT_BUFFER_PADDING_SIZE)));
        context.extradata(extradata).extradata_size(length);
        copyToNative(image.configuration(), extradata);
    }

    private static void copyToNative(ByteBuffer source, BytePointer target) {
        target.capacity(source.remaining()).asByteBuffer().put(source.duplicate());
    }

    /** Both decoders return planar formats, whose planes are in coded order: Y, Cb, Cr or G, B, R. */
    private static Frame wrapFrame(AVFrame frame) {
        AVPixFmtDescriptor format = avutil.av_pix_fmt_desc_get(frame.format());
        List<Frame.Plane> planes = new ArrayList<>();
        for (int i = 0; i < (format.nb_components() < 3 ? 1 : 3); i++) {
            int shiftX = i == 0 ? 0 : format.log2_chroma_w();
            int shiftY = i == 0 ? 0 : format.log2_chroma_h();
            long rowCount = ((frame.height() - 1) >> shiftY) + 1L;
            ByteBuffer samples =
                    frame.data(i).capacity(rowCount * frame.linesize(i)).asByteBuffer();
            planes.add(new Frame.Plane(samples.order(ByteOrder.nativeOrder()), frame.linesize(i), shiftX, shiftY));
        }
        boolean fullRange = frame.color_range() == avutil.AVCOL_RANGE_JPEG;
        return new Frame(
                format.comp(0).depth(),
                planes,
                new ColorDescription(frame.color_primaries(), frame.color_trc(), frame.colorspace(), fullRange));
    }

    private static <T extends Pointer> T checkAllocated(T pointer) {
        if (Pointer.isNull(pointer)) {
            throw new OutOfMemoryError("FFmpeg cannot allocate native memory");
        }
        return pointer;
    }

    private static void checkStatus(int status, CodedImage image) throws IOException {
        if (status >= 0) {
            return;
        }
        byte[] message = new byte[256];
        avutil.av_strerror(status, message, message.length);
        String detail = "its " + image.codec() + " data cannot be decoded to " + image.width() + "x" + image.height()
                + " pixels (FFmpeg: " + new String(message, StandardCharsets.UTF_8).trim() + ")";
        if (status == avutil.AVERROR_PATCHWELCOME) {
            throw new UnsupportedOperationException(detail + ". Convert it to JPEG");
        }
        throw new IOException(detail);
    }
}
