package dev.mien.features.photo;

import com.drew.imaging.tiff.TiffProcessingException;
import com.drew.imaging.tiff.TiffReader;
import com.drew.lang.ByteArrayReader;
import com.drew.lang.RandomAccessReader;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifTiffHandler;
import java.io.IOException;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the short tags of an EXIF block in bounded time and memory. By default metadata-extractor copies every value
 * and follows every offset, so a small block whose entries alias the same bytes can allocate gigabytes.
 */
final class ExifTagReader {
    private static final Logger LOG = LoggerFactory.getLogger(ExifTagReader.class);
    private static final int MAX_VALUE_BYTES = 64;
    /** The read limit. A typical camera's block requires about 1,000 reads. */
    private static final int MAX_READ_COUNT = 20_000;

    private ExifTagReader() {}

    /** Returns the tags of the TIFF structure at offset {@code start}, up to the first parse error. */
    static Metadata read(byte[] block, int start) {
        Metadata metadata = new Metadata();
        try {
            new TiffReader()
                    .processTiff(new ReadLimitedReader(block), new LengthLimitedHandler(metadata, start), start);
        } catch (IOException | TiffProcessingException | RuntimeException e) {
            LOG.debug("Ignoring the remainder of a corrupt EXIF block", e);
        }
        return metadata;
    }

    private static final class ReadLimitedReader extends ByteArrayReader {
        private int readCount;

        ReadLimitedReader(byte[] block) {
            super(block);
        }

        @Override
        protected void validateIndex(int index, int bytesRequested) throws IOException {
            if (++readCount > MAX_READ_COUNT) {
                throw new IOException("The EXIF block requires more than " + MAX_READ_COUNT + " reads");
            }
            super.validateIndex(index, bytesRequested);
        }
    }

    /** Skips long values, and leaves maker notes and other embedded formats unparsed. */
    private static final class LengthLimitedHandler extends ExifTiffHandler {
        LengthLimitedHandler(Metadata metadata, int start) {
            super(metadata, null, start);
        }

        @Override
        public boolean customProcessTag(
                int offset, Set<Integer> visited, int start, RandomAccessReader reader, int tag, int byteCount) {
            return byteCount > MAX_VALUE_BYTES;
        }
    }
}
