"""The building blocks of both networks."""

from torch import Tensor, nn
from torch.nn import functional


def create_conv(
    in_channels: int, out_channels: int, kernel_size: int = 1, stride: int = 1, groups: int = 1, relu: bool = True
) -> nn.Sequential:
    """Returns a convolution with batch normalization. Only 3x3 kernels are padded."""
    conv = nn.Conv2d(in_channels, out_channels, kernel_size, stride, int(kernel_size == 3), groups=groups, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(out_channels), *([nn.ReLU()] if relu else []))


class Residual(nn.Module):
    def __init__(self, channels: int):
        super().__init__()
        self.body = nn.Sequential(create_conv(channels, channels, 3), create_conv(channels, channels, 3, relu=False))

    def forward(self, inputs: Tensor) -> Tensor:
        return functional.relu(inputs + self.body(inputs))


def create_stem(channels: int) -> nn.Sequential:
    """Returns a convolution of stride 4."""
    return nn.Sequential(nn.Conv2d(3, channels, 6, 4, 1, bias=False), nn.BatchNorm2d(channels), nn.ReLU())


def create_stage(in_channels: int, out_channels: int, block_count: int) -> nn.Sequential:
    """Returns a convolution of stride 2 and `block_count` residual blocks."""
    blocks = [Residual(out_channels) for _ in range(block_count)]
    return nn.Sequential(create_conv(in_channels, out_channels, 3, stride=2), *blocks)
