package dev.mien.features.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_dnn;
import org.junit.jupiter.api.Test;

class OpenCvTest {
    @Test
    void loadDisablesOpenCvThreading() {
        OpenCv.load(opencv_dnn.class);

        assertThat(opencv_core.getNumThreads()).isOne();
    }
}
