package dev.mien.testing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;

/** Seeded byte-level mutations for fuzzing parsers. */
public final class ByteMutator {
    private static final List<Integer> BOUNDARY_VALUES =
            List.of(0, 1, 2, -1, 0x7f, 0x80, 0xff, 0x7fff, 0xffff, 1 << 20, Integer.MAX_VALUE, Integer.MIN_VALUE);
    private static final int MAX_TOKEN_REPEATS = 20_000;

    private ByteMutator() {}

    /** Picks an element uniformly at random. */
    public static <T> T pickRandom(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /**
     * Returns a copy with one to three mutations.
     *
     * @param tokens syntactic tokens of the file format, which are inserted singly and in long repetitions
     */
    public static byte[] mutateBytes(byte[] file, Random random, String... tokens) {
        byte[] mutated = file;
        for (int remaining = 1 + random.nextInt(3); remaining > 0 && mutated.length > 0; remaining--) {
            mutated = mutateOnce(mutated, random, tokens);
        }
        return mutated;
    }

    /** Recomputes the chunk CRCs of a PNG file in place, up to the first invalid chunk length. */
    public static byte[] recomputePngChecksums(byte[] png) {
        ByteBuffer chunks = ByteBuffer.wrap(png);
        for (int offset = 8; offset + 12 <= png.length; offset += 12 + chunks.getInt(offset)) {
            int length = chunks.getInt(offset);
            if (length < 0 || length > png.length - offset - 12) {
                break;
            }
            CRC32 checksum = new CRC32();
            checksum.update(png, offset + 4, length + 4);
            chunks.putInt(offset + 8 + length, (int) checksum.getValue());
        }
        return png;
    }

    private static byte[] mutateOnce(byte[] file, Random random, String[] tokens) {
        int offset = random.nextInt(random.nextBoolean() ? file.length : Math.min(file.length, 200));
        int from = random.nextInt(file.length);
        byte[] slice = Arrays.copyOfRange(file, from, Math.min(file.length, from + 1 + random.nextInt(24)));
        return switch (random.nextInt(tokens.length == 0 ? 7 : 11)) {
            case 0, 1 -> replaceRange(file, offset, 1, new byte[] {(byte) (file[offset] ^ (1 << random.nextInt(8)))});
            case 2, 3 -> overwriteRange(file, offset, encodeBoundaryValue(random));
            case 4 -> overwriteRange(file, offset, slice);
            case 5 -> replaceRange(file, offset, random.nextBoolean() ? file.length : slice.length, new byte[0]);
            case 6 -> replaceRange(file, offset, 0, slice);
            case 7 -> replaceRange(file, offset, 0, repeatToken(tokens, 1 + random.nextInt(MAX_TOKEN_REPEATS), random));
            default -> replaceRange(file, offset, random.nextInt(3), repeatToken(tokens, 1, random));
        };
    }

    private static byte[] repeatToken(String[] tokens, int count, Random random) {
        return pickRandom(List.of(tokens), random).repeat(count).getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] encodeBoundaryValue(Random random) {
        ByteBuffer field = ByteBuffer.allocate(random.nextBoolean() ? Short.BYTES : Integer.BYTES)
                .order(random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        int value = pickRandom(BOUNDARY_VALUES, random);
        return (field.capacity() == Short.BYTES ? field.putShort((short) value) : field.putInt(value)).array();
    }

    private static byte[] overwriteRange(byte[] file, int offset, byte[] replacement) {
        return replaceRange(file, offset, replacement.length, replacement);
    }

    public static byte[] replaceRange(byte[] file, int offset, int length, byte[] replacement) {
        int end = Math.min(file.length, offset + length);
        return ByteBuffer.allocate(offset + replacement.length + file.length - end)
                .put(file, 0, offset)
                .put(replacement)
                .put(file, end, file.length - end)
                .array();
    }
}
