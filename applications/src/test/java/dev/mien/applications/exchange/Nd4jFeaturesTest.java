package dev.mien.applications.exchange;

import static dev.mien.applications.exchange.NpyFixtures.ROWS;
import static dev.mien.applications.exchange.NpyFixtures.SPACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mien.core.internal.math.OpenBlas;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;

class Nd4jFeaturesTest {
    private static INDArray matrix;

    @BeforeAll
    static void loadNd4jAfterOpenBlas() {
        OpenBlas.load();
        matrix = Nd4jFeatures.toMatrix(ROWS);
    }

    @Test
    void convertsEachVectorToRow() {
        assertThat(matrix.dataType()).isEqualTo(DataType.FLOAT);
        assertThat(matrix.toFloatMatrix()).isDeepEqualTo(new float[][] {{1, -2, 0}, {100, 5, -128}});
        assertThat(Nd4jFeatures.toMatrix(ROWS.subList(1, 2)).toFloatMatrix())
                .isDeepEqualTo(new float[][] {{100, 5, -128}});
    }

    @Test
    void openBlasStaysSingleThreadedAfterNd4jProducts() {
        assertThat(matrix.mmul(matrix.transpose()).getFloat(0, 1)).isEqualTo(90);
        assertThat(openblas_nolapack.blas_get_num_threads()).isEqualTo(1);
    }

    @Test
    void readsAnyTypeOrderAndView() {
        INDArray columns = Nd4j.createFromArray(new double[][] {{9, 9}, {1, 100}, {-2, 5}, {0, -128}});
        INDArray view = columns.transpose().get(NDArrayIndex.all(), NDArrayIndex.interval(1, 4));
        for (INDArray array :
                new INDArray[] {matrix, matrix.dup('f'), view, view.castTo(DataType.HALF), view.castTo(DataType.INT)}) {
            assertThat(Nd4jFeatures.fromMatrix(array, SPACE)).isEqualTo(ROWS);
        }
        assertThat(Nd4jFeatures.fromMatrix(matrix.getRow(1, true), SPACE)).containsExactly(ROWS.get(1));
    }

    @Test
    void rejectsWrongShapeAndNaN() {
        assertThatThrownBy(() -> Nd4jFeatures.fromMatrix(matrix.transpose(), SPACE))
                .hasMessageContainingAll("[3, 2]", "3 values");
        assertThatThrownBy(() -> Nd4jFeatures.fromMatrix(matrix.dup().putScalar(1, 2, Double.NaN), SPACE))
                .hasMessageContainingAll("Row 1", "NaN at 2");
    }
}
