package dev.mien.classifiers.internal.decomposition;

import dev.mien.core.math.Kernels;
import dev.mien.core.math.SparseVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The dictionary update of Mairal et al. (Algorithm 2): block coordinate descent on the accumulated codes. */
final class DictionaryUpdater {
    /** Down-weights early codes, which come from poorly fitted atoms. A larger exponent decays them faster. */
    private static final int FORGETTING_EXPONENT = 4;

    private final float[][] atoms;
    private final Supplier<float[]> replacements;
    private final float[][] codeGram;
    private final float[][] codeRowProducts;
    private int iterationCount;

    /** Updates {@code atoms} in place. An unused atom is reinitialized from {@code replacements}. */
    DictionaryUpdater(float[][] atoms, Supplier<float[]> replacements) {
        this.atoms = atoms;
        this.replacements = replacements;
        this.codeGram = new float[atoms.length][atoms.length];
        this.codeRowProducts = new float[atoms.length][atoms[0].length];
    }

    void updateAtoms(List<float[]> rows, List<SparseVector> codes) {
        float decay = (float) Math.pow(1 - 1.0 / ++iterationCount, FORGETTING_EXPONENT);
        Stream.of(codeGram, codeRowProducts)
                .flatMap(Arrays::stream)
                .forEach(sums -> Kernels.get().scaleAndCap(sums, 0, sums.length, decay, Float.POSITIVE_INFINITY));
        for (int row = 0; row < rows.size(); row++) {
            SparseVector code = codes.get(row);
            for (int n = 0; n < code.nonZeroCount(); n++) {
                code.addTo(codeGram[code.index(n)], code.value(n));
                AtomDictionary.addScaled(codeRowProducts[code.index(n)], code.value(n), rows.get(row));
            }
        }
        for (int k = 0; k < atoms.length; k++) {
            float[] target = codeRowProducts[k].clone();
            for (int other = 0; other < atoms.length; other++) {
                AtomDictionary.addScaled(target, other == k ? 0 : -codeGram[k][other], atoms[other]);
            }
            atoms[k] = codeGram[k][k] > 1e-6 ? AtomDictionary.normalize(target) : replacements.get();
        }
    }
}
