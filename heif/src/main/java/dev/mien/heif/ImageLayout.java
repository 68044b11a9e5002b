package dev.mien.heif;

import dev.mien.features.photo.PhotoDecoder.Header;
import dev.mien.heif.Tile.Role;
import java.awt.Dimension;
import java.awt.Point;
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The header of a file's primary image, and the coded images that it is assembled from.
 *
 * @param tiles the visible tiles. An alpha plane follows the color tiles that it applies to
 */
record ImageLayout(Header header, List<Tile> tiles) {
    /** Reads and validates the container, without native code. */
    static ImageLayout read(byte[] file) throws IOException {
        try {
            HeifContainer container = new HeifContainer(file);
            HeifItem primary = container.getPrimaryItem();
            ImageGeometry geometry = ImageGeometry.of(primary);
            Rectangle aperture = geometry.aperture();
            TileCollector collector = new TileCollector(container, aperture.getSize(), file.length);
            collector.addImage(primary, new Placement(aperture, new Point(), Role.COLOR, Optional.empty(), false));
            int channels = collector.tiles.stream().allMatch(tile -> tile.role() == Role.COLOR) ? 3 : 4;
            return new ImageLayout(
                    new Header(aperture.width, aperture.height, channels, geometry.orientation(), container.readExif()),
                    collector.tiles);
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new IOException("a length or an index in its HEIF structure is out of range", e);
        }
    }

    /**
     * Where and how an image item contributes to the output.
     *
     * @param region the visible pixels of the item
     * @param target the output position of the region's top-left corner
     * @param gridColor the color description of the grid that contains the item
     */
    private record Placement(
            Rectangle region, Point target, Role role, Optional<ColorDescription> gridColor, boolean inGrid) {}

    /** Resolves grids and alpha planes to coded images, and bounds the cost of decoding them. */
    private static final class TileCollector {
        /** The pixel limit applies to the output, so the coded pixels are limited to a multiple of that. */
        private static final int MAX_CODED_PIXELS_PER_OUTPUT_PIXEL = 4;

        /** The number of coded pixels that is accepted in addition, for a small crop of a large frame. */
        private static final int MAX_CROPPED_PIXELS = 1 << 24;

        private final List<Tile> tiles = new ArrayList<>();
        private final HeifContainer container;
        private final Dimension outputSize;
        private final double maxPixelCount;
        private final double maxByteCount;
        private double pixelCount;
        private double byteCount;

        TileCollector(HeifContainer container, Dimension outputSize, int fileLength) {
            this.container = container;
            this.outputSize = outputSize;
            this.maxPixelCount = MAX_CODED_PIXELS_PER_OUTPUT_PIXEL * outputSize.getWidth() * outputSize.getHeight()
                    + MAX_CROPPED_PIXELS;
            // Tiles may share their data, so the total can exceed the file's length.
            this.maxByteCount = 2.0 * fileLength + (1 << 24);
        }

        void addImage(HeifItem item, Placement placement) throws IOException {
            // Any nclx property of a grid overrides those of its tiles.
            Optional<ColorDescription> color = placement.gridColor().or(item::findColorDescription);
            if (item.type().equals("grid") && !placement.inGrid()) {
                addGrid(item, placement, color);
            } else {
                CodedImage image = CodedImage.read(container, item);
                checkCost(image);
                Point target = placement.target();
                tiles.add(new Tile(image, placement.region(), target.x, target.y, placement.role(), color));
            }
            Optional<HeifItem> alpha = container.findAlphaPlane(item);
            if (placement.role() == Role.COLOR && alpha.isPresent()) {
                addAlphaPlane(item, alpha.get(), placement);
            }
        }

        private void addGrid(HeifItem grid, Placement placement, Optional<ColorDescription> color) throws IOException {
            ByteBuffer description = container.readData(grid);
            int rowCount = Byte.toUnsignedInt(description.get(2)) + 1;
            int columnCount = Byte.toUnsignedInt(description.get(3)) + 1;
            List<Long> ids = container.getReferenceTargets("dimg", grid);
            if (ids.size() != rowCount * columnCount) {
                throw new IOException("its grid has " + ids.size() + " tiles; expected " + rowCount * columnCount);
            }
            Dimension tileSize =
                    ImageGeometry.of(container.getItem(ids.get(0))).aperture().getSize();
            Rectangle region = placement.region();
            Rectangle canvas = new Rectangle(tileSize.width * columnCount, tileSize.height * rowCount);
            if (Math.max(tileSize.width, tileSize.height) > CodedImage.MAX_SIDE || !canvas.contains(region)) {
                throw new IOException("its " + columnCount + "x" + rowCount + " tiles of " + formatSize(tileSize)
                        + " pixels do not cover " + formatSize(region.getSize()) + " pixels");
            }
            for (int i = 0; i < ids.size(); i++) {
                Point origin = new Point(i % columnCount * tileSize.width, i / columnCount * tileSize.height);
                Rectangle visible = new Rectangle(origin, tileSize).intersection(region);
                if (!visible.isEmpty()) {
                    HeifItem tile = container.getItem(ids.get(i));
                    Rectangle aperture = readTileAperture(tile, tileSize);
                    Point target = new Point(placement.target());
                    target.translate(visible.x - region.x, visible.y - region.y);
                    visible.translate(aperture.x - origin.x, aperture.y - origin.y);
                    addImage(tile, new Placement(visible, target, placement.role(), color, true));
                }
            }
        }

        private static Rectangle readTileAperture(HeifItem tile, Dimension expectedSize) throws IOException {
            ImageGeometry geometry = ImageGeometry.of(tile);
            if (geometry.orientation() != 1) {
                throw new UnsupportedOperationException("a grid of individually rotated tiles. Convert it to JPEG");
            }
            Dimension size = geometry.aperture().getSize();
            if (!size.equals(expectedSize)) {
                throw new IOException(
                        "tile " + tile.id() + " is " + formatSize(size) + "; expected " + formatSize(expectedSize));
            }
            return geometry.aperture();
        }

        /** Uses the color image's transformations, because encoders differ in whether the alpha plane repeats them. */
        private void addAlphaPlane(HeifItem image, HeifItem alpha, Placement placement) throws IOException {
            Dimension size = ImageGeometry.of(image).size();
            Dimension alphaSize = ImageGeometry.of(alpha).size();
            if (!alphaSize.equals(size)) {
                throw new UnsupportedOperationException("an alpha plane of " + formatSize(alphaSize)
                        + " pixels for an image of " + formatSize(size) + ". Convert it to PNG");
            }
            boolean premultiplied = container.getReferenceTargets("prem", image).contains(alpha.id());
            Role role = premultiplied ? Role.PREMULTIPLIED_ALPHA : Role.ALPHA;
            addImage(
                    alpha,
                    new Placement(placement.region(), placement.target(), role, Optional.empty(), placement.inGrid()));
        }

        private void checkCost(CodedImage image) throws IOException {
            // Opening a decoder costs about as much as decoding 64x64 pixels.
            pixelCount += Math.max(64 * 64, (double) image.width() * image.height());
            byteCount +=
                    (double) image.data().remaining() + image.configuration().remaining();
            if (pixelCount > maxPixelCount) {
                throw new IOException("its coded images have over " + (long) maxPixelCount + " pixels, for an image of "
                        + formatSize(outputSize));
            }
            if (byteCount > maxByteCount) {
                throw new IOException("its overlapping tiles have over " + (long) maxByteCount + " bytes in total");
            }
        }

        private static String formatSize(Dimension size) {
            return size.width + "x" + size.height;
        }
    }
}
