"""The face network: one trunk, an identity branch and an attribute branch."""

from torch import Tensor, nn
from torch.nn import functional

from layers import Residual, create_conv, create_stage, create_stem

IMAGE_SIZE = 112
IDENTITY_SIZE = 128
FEATURE_SIZE = 256
AGE_COUNT = 101
EXPORTED_ATTRIBUTES = ("face", "female", "smiling", "glasses", "beard", "mustache", "hat", "mouth_open")
AUXILIARY_ATTRIBUTES = (
    "bald", "bangs", "black_hair", "blond_hair", "brown_hair", "gray_hair", "bushy_eyebrows", "goatee", "sideburns",
    "heavy_makeup", "wearing_lipstick", "wearing_earrings", "narrow_eyes", "bags_under_eyes", "receding_hairline",
)  # fmt: skip
ATTRIBUTES = EXPORTED_ATTRIBUTES + AUXILIARY_ATTRIBUTES


def create_branch(in_channels: int, channels: int, block_count: int, output_size: int) -> nn.Sequential:
    """Returns the 7x7 stage, a global depthwise convolution and a projection to `output_size`."""
    return nn.Sequential(
        create_stage(in_channels, channels, block_count),
        create_conv(channels, 512),
        create_conv(512, 512, 7, groups=512, relu=False),
        create_conv(512, output_size, relu=False),
        nn.Flatten(),
    )


class FaceNetwork(nn.Module):
    """Maps 112x112 RGB faces in [-1, 1] to the identity embedding, features, age logits and attribute logits.

    `width` is the channel count of the first stage. The convolutions are dense, because OpenCV runs those at twice the
    arithmetic rate of depthwise ones.
    """

    def __init__(self, width: int):
        super().__init__()
        depth = 1 if width < 40 else 2
        self.trunk = nn.Sequential(create_stem(width), Residual(width), create_stage(width, 2 * width, depth + 1))
        self.identity_branch = create_branch(2 * width, 4 * width, depth, IDENTITY_SIZE)
        self.attribute_branch = create_branch(2 * width, 3 * width, 1, FEATURE_SIZE)
        self.dropout = nn.Dropout(0.2)
        self.age_head = nn.Linear(FEATURE_SIZE, AGE_COUNT)
        self.attribute_head = nn.Linear(FEATURE_SIZE, len(ATTRIBUTES))

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        trunk_output = self.trunk(images)
        identity = self.identity_branch(trunk_output) * IDENTITY_SIZE**-0.5
        features = self.attribute_branch(trunk_output)
        hidden = self.dropout(functional.relu(features))
        return identity, features, self.age_head(hidden), self.attribute_head(hidden)
