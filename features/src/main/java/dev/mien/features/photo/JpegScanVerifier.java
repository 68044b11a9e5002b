package dev.mien.features.photo;

import dev.mien.features.photo.JpegScan.Band;
import java.util.HashMap;
import java.util.Map;

/**
 * Parses the Huffman codes of JPEG scans (ITU-T T.81, F.2.2 and G.2), without computing pixels, to verify that every
 * block has data. libjpeg substitutes gray for missing blocks, and OpenCV does not report its warning.
 */
final class JpegScanVerifier {
    /** The minimum length of a run of zero bytes that may have replaced data: one disk sector. */
    private static final int SECTOR_BYTES = 512;

    /** The run length of the ZRL symbol, which stands for 16 zero coefficients. */
    private static final int MAX_RUN = 15;

    private static final int LAST_COEFFICIENT = JpegFrame.COEFFICIENT_COUNT - 1;

    private final byte[] bytes;

    /** By component index and block: a mask of the nonzero AC coefficients, which refinement scans depend on. */
    private final Map<Integer, long[]> nonzeroMasks = new HashMap<>();

    private int endOfBandRun;

    JpegScanVerifier(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns whether a run of at least {@link #SECTOR_BYTES} zeros starts in [{@code from}, {@code to}). */
    static boolean containsZeroRun(byte[] bytes, int from, int to) {
        for (int probe = from; probe < Math.min(to + SECTOR_BYTES, bytes.length); probe += SECTOR_BYTES) {
            int start = probe;
            int end = probe;
            while (end < Math.min(probe + SECTOR_BYTES, bytes.length) && bytes[end] == 0) {
                end++;
            }
            while (end > probe && start > from && bytes[start - 1] == 0) {
                start--;
            }
            if (end - start >= SECTOR_BYTES && start < to) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether {@code scan} has valid data for all its blocks. Scans must be passed in file order. */
    boolean isScanComplete(JpegScan scan) {
        int mcuCount = scan.getMcuCount();
        int intervalLength = scan.getIntervalLength();
        long[] masks = scan.band().first() == 0
                ? new long[0]
                : nonzeroMasks.computeIfAbsent(scan.components().get(0).index(), index -> new long[mcuCount]);
        for (int mcu = 0, start = scan.start(); mcu < mcuCount; ) {
            JpegBitReader reader = new JpegBitReader(bytes, start, scan.end());
            endOfBandRun = 0;
            for (int last = Math.min(mcuCount, mcu + intervalLength); mcu < last && !reader.hasFailed(); mcu++) {
                if (scan.band().first() == 0) {
                    skipMcu(reader, scan);
                } else if (scan.band().refinement()) {
                    masks[mcu] = skipAcRefinement(reader, scan, masks[mcu]);
                } else {
                    masks[mcu] |= skipAcBand(reader, scan);
                }
            }
            int end = JpegParser.findMarker(bytes, reader.getPosition(), scan.end());
            if (reader.hasFailed() || isOverwrittenByZeros(start, reader.getPosition(), end)) {
                return false;
            }
            start = Math.min(scan.end(), end + 2);
        }
        return true;
    }

    /**
     * Zeros are valid codes, and some cameras write extraneous bytes after the last block. Only both together show that
     * zeros have replaced data. The last bytes before {@code position} are excluded, because they were read ahead.
     */
    private boolean isOverwrittenByZeros(int start, int position, int end) {
        return end - position > Long.BYTES && containsZeroRun(bytes, start, position - 2 * Long.BYTES);
    }

    /** Skips an MCU of a sequential scan, or of a progressive scan of DC coefficients. */
    private static void skipMcu(JpegBitReader reader, JpegScan scan) {
        for (JpegScan.Component component : scan.components()) {
            for (int block = scan.getBlockCount(component); block > 0; block--) {
                reader.skipBits(scan.band().refinement() ? 1 : reader.readSymbol(component.dcTable()));
                for (int k = 1; k <= scan.band().last(); k++) {
                    int symbol = reader.readSymbol(component.acTable());
                    if (isEndOfBand(symbol)) {
                        break;
                    }
                    k += symbol >> 4;
                    reader.skipBits(symbol & 0xf);
                }
            }
        }
    }

    /** Skips the first bits of a block's band of AC coefficients, and returns the mask of the nonzero ones. */
    private long skipAcBand(JpegBitReader reader, JpegScan scan) {
        HuffmanTable table = scan.components().get(0).acTable();
        long mask = 0;
        for (int k = scan.band().first(); endOfBandRun == 0 && k <= scan.band().last(); k++) {
            int symbol = reader.readSymbol(table);
            if (isEndOfBand(symbol)) {
                endOfBandRun = readEndOfBandRun(reader, symbol);
            } else {
                k += symbol >> 4;
                reader.skipBits(symbol & 0xf);
                mask |= (symbol & 0xf) == 0 ? 0 : 1L << Math.min(k, LAST_COEFFICIENT);
            }
        }
        endOfBandRun = Math.max(0, endOfBandRun - 1);
        return mask;
    }

    /** Skips one further bit of a block's band of AC coefficients, and returns the new mask of the nonzero ones. */
    private long skipAcRefinement(JpegBitReader reader, JpegScan scan, long previousMask) {
        HuffmanTable table = scan.components().get(0).acTable();
        long mask = previousMask;
        int last = scan.band().last();
        int k = scan.band().first();
        while (endOfBandRun == 0 && k <= last) {
            int symbol = reader.readSymbol(table);
            if (isEndOfBand(symbol)) {
                endOfBandRun = readEndOfBandRun(reader, symbol);
                break;
            }
            // The run counts only zero coefficients. Each nonzero one that it passes has a correction bit.
            long zeros = ~mask & Band.createMask(k, last);
            for (int run = symbol >> 4; run > 0; run--) {
                zeros &= zeros - 1;
            }
            int target = Math.min(last + 1, Long.numberOfTrailingZeros(zeros));
            int signBitCount = (symbol & 0xf) == 0 ? 0 : 1;
            reader.skipBits(signBitCount + Long.bitCount(mask & Band.createMask(k, target - 1)));
            mask |= (long) signBitCount << Math.min(target, LAST_COEFFICIENT);
            k = target + 1;
        }
        if (endOfBandRun > 0) {
            reader.skipBits(Long.bitCount(mask & Band.createMask(k, last)));
            endOfBandRun--;
        }
        return mask;
    }

    private static boolean isEndOfBand(int symbol) {
        return (symbol & 0xf) == 0 && symbol >> 4 != MAX_RUN;
    }

    private static int readEndOfBandRun(JpegBitReader reader, int symbol) {
        return (1 << (symbol >> 4)) + reader.readBits(symbol >> 4);
    }
}
