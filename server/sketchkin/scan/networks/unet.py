"""U-Net (Ronneberger, Fischer and Brox, 2015): contract, then expand with skip connections."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from sketchkin.scan.networks.layers import block, mask_head, stem

CHANNELS = (16, 32, 48, 64, 96)  # at sides of 64, 32, 16, 8 and 4


class UNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        steps = list(pairwise(CHANNELS))
        self.first = nn.Sequential(stem(CHANNELS[0]), block(CHANNELS[0], CHANNELS[0]))
        self.down = nn.ModuleList(nn.Sequential(nn.MaxPool2d(2), block(a, b)) for a, b in steps)
        self.up = nn.ModuleList(nn.ConvTranspose2d(b, a, 2, 2) for a, b in reversed(steps))
        self.merge = nn.ModuleList(block(2 * a, a) for a, _ in reversed(steps))
        self.head = mask_head(CHANNELS[0])

    def forward(self, sheets: Tensor) -> Tensor:
        skips = [self.first(sheets)]
        for down in self.down:
            skips.append(down(skips[-1]))
        features = skips.pop()
        for up, merge in zip(self.up, self.merge, strict=True):
            features = merge(torch.cat([up(features), skips.pop()], dim=1))
        logits: Tensor = self.head(features)
        return logits
