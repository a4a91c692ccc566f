"""What the networks share: how they see a sheet, and their first and last layers."""

import numpy as np
from torch import Tensor, nn

from sketchkin.scan.raster import Pixels, resized, shrunk

VIEW = 256  # twice the paper's side, at which a caption can still be told from a small figure
MASK = 128


def view(ink: Pixels) -> Pixels:
    """The sheet squeezed into a square. The root keeps hairlines from fading as it shrinks."""
    lines = (shrunk(ink * 255, 3 * VIEW) > 60).view(np.uint8)
    return np.asarray(16 * np.sqrt(resized(lines * 255, VIEW, VIEW), dtype=np.float32), np.uint8)


def convolution(before: int, after: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(before, after, size, stride, (size - stride + 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def block(before: int, after: int) -> nn.Sequential:
    return nn.Sequential(convolution(before, after), convolution(after, after))


def stem(channels: int) -> nn.Sequential:
    """From the view to 64×64 features. Working there makes training on a CPU practical."""
    return convolution(1, channels, size=4, stride=4)


def mask_head(channels: int) -> nn.Sequential:
    """From 64×64 features to the mask's logits."""
    return nn.Sequential(nn.Conv2d(channels, 4, 1), nn.PixelShuffle(2))


def enlarged(features: Tensor, like: Tensor) -> Tensor:
    return nn.functional.interpolate(features, like.shape[-2:])
