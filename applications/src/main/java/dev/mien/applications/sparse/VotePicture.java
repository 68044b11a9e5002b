package dev.mien.applications.sparse;

import dev.mien.classifiers.sparse.Alsr;
import dev.mien.classifiers.sparse.PatchVote;
import dev.mien.core.image.Image;
import dev.mien.core.image.Point;
import dev.mien.core.image.Similarity;
import dev.mien.features.photo.Photo;
import dev.mien.features.photo.Png;
import dev.mien.features.photo.Rendering;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A visualization of ALSR patch votes: the aligned face with a circular marker at the center of each patch. An orange
 * marker indicates a vote for the displayed label, with an area proportional to the vote. A blue marker indicates votes
 * for other labels only, and a small gray marker indicates no vote. Masked cells have no marker.
 */
public final class VotePicture {
    /** Vermilion and blue from the Okabe-Ito colorblind-safe palette. */
    private static final Color SUPPORTING_COLOR = new Color(0xd55e00);

    private static final Color OPPOSING_COLOR = new Color(0x0072b2);
    private static final int TARGET_IMAGE_SIZE = 660;

    /** The marker diameter for a vote of 1, as a fraction of the longer image side. */
    private static final double MARKER_DIAMETER_FRACTION = 1.0 / 55;

    private final Image face;
    private final List<PatchVote> patches;

    /**
     * Creates a visualization.
     *
     * @param face the aligned face
     * @param patches the result of {@link Alsr#votes} for {@code face}
     */
    public VotePicture(Image face, List<PatchVote> patches) {
        this.face = face;
        this.patches = List.copyOf(patches);
    }

    /** {@return the votes of all patches, in row-major order} */
    public List<PatchVote> patches() {
        return patches;
    }

    /** {@return the label with the largest vote total, or empty if no patch voted} */
    public Optional<String> topLabel() {
        Map<String, Double> totals = new TreeMap<>();
        patches.forEach(patch -> patch.votes().forEach((label, vote) -> totals.merge(label, vote, Double::sum)));
        return totals.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    /** {@return the RGB visualization of the votes for the {@linkplain #topLabel() top label}} */
    public Image image() {
        return image(topLabel().orElse(""));
    }

    /**
     * Renders the votes for one label.
     *
     * @param label the label whose votes are drawn in orange
     * @return an RGB image, upscaled by the largest integer factor that keeps its longer side within 660 pixels
     */
    public Image image(String label) {
        int longerSide = Math.max(face.width(), face.height());
        int zoom = Math.max(1, TARGET_IMAGE_SIZE / longerSide);
        Similarity toFace = Similarity.around(new Point(-0.5, -0.5), new Point(-0.5, -0.5), 1.0 / zoom, 0);
        int width = zoom * face.width();
        int height = zoom * face.height();
        BufferedImage canvas = Png.toBufferedImage(Photo.of(face).render(toFace, width, height, Rendering.COLOUR));
        Graphics2D graphics = canvas.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.scale(zoom, zoom);
        patches.stream()
                .filter(patch -> patch.fate() != PatchVote.Fate.MASKED)
                .forEach(patch -> drawMarker(patch, label, MARKER_DIAMETER_FRACTION * longerSide, graphics));
        graphics.dispose();
        return Image.rgb(width, height, (byte[]) canvas.getRaster().getDataElements(0, 0, width, height, null));
    }

    /**
     * Writes {@link #image()} as a PNG file. If writing fails, an existing file is unchanged.
     *
     * @param file the output path
     * @throws IOException if the file cannot be written
     */
    public void writePng(Path file) throws IOException {
        Png.write(file, Png.toBufferedImage(image()));
    }

    @Override
    public String toString() {
        return "VotePicture[patchCount=" + patches.size() + ", topLabel="
                + topLabel().orElse("none") + "]";
    }

    private static void drawMarker(PatchVote patch, String label, double maxDiameter, Graphics2D graphics) {
        double vote = patch.votes().getOrDefault(label, 0.0);
        boolean voted = patch.fate() == PatchVote.Fate.VOTED;
        double diameter = maxDiameter * (vote > 0 ? Math.sqrt(vote) : voted ? 0.7 : 0.35);
        Point center = patch.box().centre();
        graphics.setColor(vote > 0 ? SUPPORTING_COLOR : voted ? OPPOSING_COLOR : Color.GRAY);
        graphics.fill(new Ellipse2D.Double(center.x() - diameter / 2, center.y() - diameter / 2, diameter, diameter));
    }
}
