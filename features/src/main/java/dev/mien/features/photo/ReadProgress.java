package dev.mien.features.photo;

import javax.imageio.ImageReader;
import javax.imageio.event.IIOReadProgressListener;

/** Records the last progress that an ImageIO reader has reported. */
final class ReadProgress implements IIOReadProgressListener {
    private float percentage;

    boolean isComplete() {
        return percentage >= 100;
    }

    @Override
    public void imageProgress(ImageReader source, float percentageDone) {
        percentage = percentageDone;
    }

    @Override
    public void sequenceStarted(ImageReader source, int minIndex) {}

    @Override
    public void sequenceComplete(ImageReader source) {}

    @Override
    public void imageStarted(ImageReader source, int imageIndex) {}

    @Override
    public void imageComplete(ImageReader source) {}

    @Override
    public void thumbnailStarted(ImageReader source, int imageIndex, int thumbnailIndex) {}

    @Override
    public void thumbnailProgress(ImageReader source, float percentageDone) {}

    @Override
    public void thumbnailComplete(ImageReader source) {}

    @Override
    public void readAborted(ImageReader source) {}
}
