"""HR-Net (Sun and others, 2019) as Hoque and others simplify it.

Three resolutions run side by side, with five, three and two blocks, and trade features.
"""

from torch import Tensor, nn

from sketchkin.scan.networks.layers import block, convolution, enlarged, mask_head, stem

HIGH, MIDDLE, LOW = 16, 32, 48  # channels at sides of 64, 32 and 16


def _wide_block() -> nn.Sequential:
    """A dilated block: with only three resolutions, plain ones would never see a whole figure."""
    return nn.Sequential(
        *(
            nn.Sequential(
                nn.Conv2d(LOW, LOW, 3, padding=gap, dilation=gap, bias=False),
                nn.BatchNorm2d(LOW),
                nn.ReLU(inplace=True),
            )
            for gap in (1, 3)
        )
    )


class HrNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = stem(HIGH)
        self.high = nn.ModuleList(block(HIGH, HIGH) for _ in range(5))
        self.middle = nn.ModuleList(block(MIDDLE, MIDDLE) for _ in range(3))
        self.low = nn.ModuleList(_wide_block() for _ in range(2))
        self.high_down = nn.ModuleList(convolution(HIGH, MIDDLE, stride=2) for _ in range(2))
        self.middle_down = nn.ModuleList(convolution(MIDDLE, LOW, stride=2) for _ in range(2))
        self.middle_up = nn.ModuleList(convolution(MIDDLE, HIGH, size=1) for _ in range(2))
        self.low_up = convolution(LOW, MIDDLE, size=1)
        self.head = mask_head(HIGH)

    def forward(self, sheets: Tensor) -> Tensor:
        high = self.high[0](self.stem(sheets))
        middle = self.middle[0](self.high_down[0](high))
        low = self.low[0](self.middle_down[0](middle))

        high = high + self.high[1](high + enlarged(self.middle_up[0](middle), high))
        middle = middle + self.middle[1](middle + self.high_down[1](high))
        low = low + self.low[1](low + self.middle_down[1](middle))

        high = high + self.high[2](high)
        middle = middle + self.middle[2](middle + enlarged(self.low_up(low), middle))
        high = self.high[3](high + enlarged(self.middle_up[1](middle), high))
        logits: Tensor = self.head(high + self.high[4](high))
        return logits
