package dev.mien.core.math;

/**
 * Kernels without the Vector API. Each loop is either auto-vectorized by C2 or uses independent accumulators.
 */
final class ScalarKernels extends Kernels {

    @Override
    public boolean usesVectorApi() {
        return false;
    }

    @Override
    public float dot(float[] a, int aFrom, float[] b, int bFrom, int length) {
        float sum0 = 0;
        float sum1 = 0;
        float sum2 = 0;
        float sum3 = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            sum0 += a[aFrom + i] * b[bFrom + i];
            sum1 += a[aFrom + i + 1] * b[bFrom + i + 1];
            sum2 += a[aFrom + i + 2] * b[bFrom + i + 2];
            sum3 += a[aFrom + i + 3] * b[bFrom + i + 3];
        }
        for (; i < length; i++) {
            sum0 += a[aFrom + i] * b[bFrom + i];
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }

    @Override
    public void scaleAndCap(float[] values, int from, int length, float factor, float maxValue) {
        for (int i = from; i < from + length; i++) {
            values[i] = Math.min(values[i] * factor, maxValue);
        }
    }

    @Override
    public void dotLanes(SparseVector vector, float[] weights, float[] products) {
        for (int lane = 0; lane < LANES; lane += 4) {
            float a = 0;
            float b = 0;
            float c = 0;
            float d = 0;
            for (int i = vector.from; i < vector.to; i++) {
                int index = (vector.indices[i] - vector.origin) * LANES + lane;
                float value = vector.values[i];
                a += value * weights[index];
                b += value * weights[index + 1];
                c += value * weights[index + 2];
                d += value * weights[index + 3];
            }
            products[lane] = a;
            products[lane + 1] = b;
            products[lane + 2] = c;
            products[lane + 3] = d;
        }
    }

    @Override
    public void addLanes(SparseVector vector, float[] factors, float[] weights) {
        for (int lane = 0; lane < LANES; lane += 2) {
            float a = factors[lane];
            float b = factors[lane + 1];
            if (a == 0 && b == 0) {
                continue;
            }
            for (int i = vector.from; i < vector.to; i++) {
                int index = (vector.indices[i] - vector.origin) * LANES + lane;
                weights[index] += a * vector.values[i];
                weights[index + 1] += b * vector.values[i];
            }
        }
    }

    @Override
    void addFourRows(float[] sum, float[][] rows, int[] rowIndices, float[] factors) {
        float[] rowA = rows[rowIndices[0]];
        float[] rowB = rows[rowIndices[1]];
        float[] rowC = rows[rowIndices[2]];
        float[] rowD = rows[rowIndices[3]];
        float a = factors[0];
        float b = factors[1];
        float c = factors[2];
        float d = factors[3];
        for (int i = 0; i < sum.length; i++) {
            sum[i] += a * rowA[i] + b * rowB[i] + c * rowC[i] + d * rowD[i];
        }
    }
}
