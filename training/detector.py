"""The face detector: an anchor-free network of dense 3x3 convolutions, which OpenCV runs faster than depthwise ones."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from layers import Residual, create_conv, create_stem

STRIDES = (8, 16, 32)
OUTPUT_CHANNELS = 18
LOGIT_CHANNELS = [0, 15, 16, 17]
PYRAMID_CHANNELS = 32


def create_head() -> nn.Sequential:
    """Returns the output layers of one stride. The logits start low, because nearly every cell is background."""
    output = nn.Conv2d(PYRAMID_CHANNELS, OUTPUT_CHANNELS, 1)
    assert output.bias is not None
    with torch.no_grad():
        output.bias[LOGIT_CHANNELS] = -5
    return nn.Sequential(create_conv(PYRAMID_CHANNELS, PYRAMID_CHANNELS, 3), output)


class Detector(nn.Module):
    """Maps RGB in [-1, 1], with sides that are multiples of 32, to one map per stride.

    Channels, in units of the stride and relative to the cell's center: the logit of an upright face; the box's center
    x and y; the logarithms of its width and height; x and y of the five landmarks; the logits of a face that is
    rotated clockwise by 90, 180 and 270 degrees.
    """

    def __init__(self) -> None:
        super().__init__()
        self.stages = nn.ModuleList([
            nn.Sequential(create_stem(24), create_conv(24, 32, 3, stride=2), Residual(32)),
            nn.Sequential(create_conv(32, 56, 3, stride=2), Residual(56)),
            nn.Sequential(create_conv(56, 80, 3, stride=2), Residual(80), Residual(80)),
        ])  # fmt: skip
        self.laterals = nn.ModuleList(create_conv(channels, PYRAMID_CHANNELS) for channels in (32, 56, 80))
        self.heads = nn.ModuleList(create_head() for _ in STRIDES)

    def forward(self, images: Tensor) -> list[Tensor]:
        levels = []
        for stage, lateral in zip(self.stages, self.laterals, strict=True):
            images = stage(images)
            levels.append(lateral(images))
        for index in (1, 0):
            levels[index] = levels[index] + functional.interpolate(levels[index + 1], scale_factor=2.0)
        return [head(level) for head, level in zip(self.heads, levels, strict=True)]
