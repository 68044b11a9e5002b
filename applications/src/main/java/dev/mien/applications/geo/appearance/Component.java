package dev.mien.applications.geo.appearance;

import dev.mien.applications.geo.faces.Eigenfaces;
import dev.mien.applications.geo.survey.CellMap;
import dev.mien.core.image.Image;
import dev.mien.core.math.Kernels;

/** A direction in eigenface space, with the map of the faces' scores along it. Immutable. */
public final class Component {
    private final Eigenfaces eigenfaces;
    private final float[] coefficientStep;
    private final CellMap map;

    /**
     * Creates a component.
     *
     * @param eigenfaces the basis of the coefficients
     * @param coefficientStep the change in the coefficients per standard deviation of the score; it is copied
     * @param map the mean standardized score of each cell
     */
    public Component(Eigenfaces eigenfaces, float[] coefficientStep, CellMap map) {
        this.eigenfaces = eigenfaces;
        this.coefficientStep = coefficientStep.clone();
        this.map = map;
    }

    /** {@return the mean score of each cell, in standard deviations from the overall mean} */
    public CellMap map() {
        return map;
    }

    /** {@return the component image, which is lighter where a high score brightens a face} */
    public Image image() {
        return eigenfaces.renderComponent(coefficientStep);
    }

    /**
     * Reconstructs the mean face, displaced along the component.
     *
     * @param standardDeviations the signed displacement, in standard deviations of the score
     * @return the reconstructed face
     */
    public Image face(double standardDeviations) {
        float[] coefficients = coefficientStep.clone();
        Kernels.get()
                .scaleAndCap(
                        coefficients, 0, coefficientStep.length, (float) standardDeviations, Float.POSITIVE_INFINITY);
        return eigenfaces.face(coefficients);
    }

    @Override
    public String toString() {
        return "Component[" + map.title() + "]";
    }
}
