package dev.mien.heif;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** Rejects the coded images that FFmpeg would decode to wrong pixels, or with an unbounded amount of memory. */
final class BitstreamValidator {
    private static final int HEVC_LENGTH_SIZE_OFFSET = 21;
    private static final int HEVC_MIN_NON_SLICE_TYPE = 32;
    private static final int OBU_SEQUENCE_HEADER = 1;

    /** The length of a run of zero bytes that is not attributed to an encoder that pads its output. */
    private static final int MIN_MISSING_BYTES = 16;

    private BitstreamValidator() {}

    static void validate(CodedImage image) throws IOException {
        try {
            switch (image.codec()) {
                case HEVC -> validateNalUnits(image);
                case AV1 -> validateSequenceHeaders(image);
            }
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw new IOException("a length in its " + image.codec() + " data is out of range", e);
        }
    }

    /**
     * Detects the zero-filled range that an incomplete copy leaves, which FFmpeg decodes without an error. Three zero
     * bytes cannot occur in a NAL unit (H.265, section 7.4.2.1).
     */
    private static void validateNalUnits(CodedImage image) throws IOException {
        int lengthBytes = (image.configuration().get(HEVC_LENGTH_SIZE_OFFSET) & 3) + 1;
        ByteBuffer in = image.data().duplicate();
        while (in.remaining() >= lengthBytes) {
            ByteBuffer unit = IsoBox.readSlice(in, (int) IsoBox.readUnsigned(in, lengthBytes));
            boolean slice = ((unit.get(0) >> 1) & 63) < HEVC_MIN_NON_SLICE_TYPE;
            for (int zeroCount = 0; slice && unit.hasRemaining(); ) {
                zeroCount = unit.get() == 0 ? zeroCount + 1 : 0;
                if (zeroCount == MIN_MISSING_BYTES) {
                    throw new IOException("part of its HEVC data is overwritten with zeros");
                }
            }
        }
    }

    /** Bounds the frame size, because libaom decodes a frame before FFmpeg checks {@code max_pixels}. */
    private static void validateSequenceHeaders(CodedImage image) throws IOException {
        ByteBuffer in = image.data().duplicate();
        while (in.hasRemaining()) {
            int header = in.get();
            if (header == 0) {
                continue; // libaom skips zero padding after a frame.
            }
            IsoBox.readUnsigned(in, (header & 4) == 0 ? 0 : 1); // obu_extension_header
            ByteBuffer payload = IsoBox.readSlice(in, (header & 2) == 0 ? in.remaining() : readLeb128(in));
            long pixelCount = ((header >> 3) & 15) == OBU_SEQUENCE_HEADER ? readMaxPixelCount(payload) : 0;
            if (pixelCount > image.getMaxPixelCount()) {
                throw new IOException("its AV1 frame has " + pixelCount + " pixels; expected " + image.width() + "x"
                        + image.height());
            }
        }
    }

    private static int readLeb128(ByteBuffer in) {
        long value = 0;
        boolean continued = true;
        for (int shift = 0; continued && shift < 56; shift += 7) {
            int next = in.get();
            value |= (long) (next & 0x7f) << shift;
            continued = next < 0;
        }
        return (int) Math.min(value, Integer.MAX_VALUE);
    }

    /** Parses a sequence header up to {@code max_frame_height_minus_1} (AV1 specification, section 5.5). */
    private static long readMaxPixelCount(ByteBuffer sequenceHeader) {
        BitReader in = new BitReader(sequenceHeader);
        in.skipBits(4); // seq_profile, still_picture
        if (in.readFlag()) { // reduced_still_picture_header
            in.skipBits(5); // seq_level_idx
        } else {
            skipOperatingPoints(in);
        }
        int widthBits = in.readBits(4) + 1;
        int heightBits = in.readBits(4) + 1;
        return (in.readBits(widthBits) + 1L) * (in.readBits(heightBits) + 1L);
    }

    private static void skipOperatingPoints(BitReader in) {
        int bufferDelayBits = 0;
        if (in.readFlag()) { // timing_info_present_flag
            in.skipBits(64); // num_units_in_display_tick, time_scale
            if (in.readFlag()) { // equal_picture_interval
                in.skipVariableLengthCode(); // num_ticks_per_picture_minus_1
            }
            if (in.readFlag()) { // decoder_model_info_present_flag
                bufferDelayBits = in.readBits(5) + 1;
                in.skipBits(42); // The remainder of decoder_model_info
            }
        }
        boolean hasDisplayDelays = in.readFlag();
        for (int remaining = in.readBits(5) + 1; remaining > 0; remaining--) {
            in.skipBits(12); // operating_point_idc
            in.skipBits(in.readBits(5) > 7 ? 1 : 0); // seq_level_idx, seq_tier
            in.skipBits(bufferDelayBits > 0 && in.readFlag() ? 2 * bufferDelayBits + 1 : 0);
            in.skipBits(hasDisplayDelays && in.readFlag() ? 4 : 0);
        }
    }

    /** Reads bits from the most significant one of each byte. */
    private static final class BitReader {
        private final ByteBuffer bytes;
        private int position;

        BitReader(ByteBuffer bytes) {
            this.bytes = bytes;
        }

        boolean readFlag() {
            return readBits(1) == 1;
        }

        int readBits(int count) {
            int value = 0;
            for (int end = position + count; position < end; position++) {
                value = (value << 1) | ((bytes.get(position / 8) >> (7 - position % 8)) & 1);
            }
            return value;
        }

        void skipBits(int count) {
            position += count;
        }

        void skipVariableLengthCode() {
            int zeroCount = 0;
            while (zeroCount < 32 && !readFlag()) {
                zeroCount++;
            }
            skipBits(zeroCount);
        }
    }
}
