"""MedT (Valanarasu and others, 2021): gated axial attention, in a global and a local branch."""

import torch
from torch import Tensor, nn

from sketchkin.scan.networks.layers import convolution, enlarged, mask_head, stem

FINE, COARSE = 16, 32  # channels outside and inside the branches
HEADS = 2
PATCHES = 4  # the local branch sees the sheet in 4×4 patches


class GatedAxialAttention(nn.Module):
    """Attention along rows. Learned gates say how far to trust each relative-position term."""

    def __init__(self, length: int) -> None:
        super().__init__()
        depth = COARSE // HEADS
        self.norm = nn.LayerNorm(COARSE)
        self.project = nn.Linear(COARSE, 3 * COARSE)
        self.out = nn.Linear(COARSE, COARSE)
        self.relative = nn.Parameter(torch.randn(3, 2 * length - 1, depth))
        self.gates = nn.Parameter(torch.tensor([0.1, 0.1, 1.0, 0.1]))

    def forward(self, features: Tensor) -> Tensor:  # (batch, rows, length, channels)
        length = features.shape[2]
        rows = self.project(self.norm(features)).flatten(0, 1).unflatten(-1, (3, HEADS, -1))
        query, key, value = rows.permute(2, 0, 3, 1, 4).flatten(1, 2)  # (lines, length, depth)
        steps = torch.arange(length)
        by_query, by_key, by_value = self.relative[:, steps[:, None] - steps + length - 1]
        query_gate, key_gate, value_gate, position_gate = self.gates
        affinity = (
            query @ key.mT
            + torch.einsum("nid,ijd->nij", query, query_gate * by_query)
            + torch.einsum("njd,ijd->nij", key, key_gate * by_key)
        )
        weights = (affinity * query.shape[-1] ** -0.5).softmax(dim=-1)
        mixed = weights @ (value_gate * value)
        mixed = mixed + torch.einsum("nij,ijd->nid", weights, position_gate * by_value)
        joined = mixed.unflatten(0, (-1, HEADS)).transpose(1, 2).reshape(features.shape)
        update: Tensor = self.out(joined)
        return features + update


class AxialLayer(nn.Module):
    """Attention along the width, then the height, then a convolution."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self.across, self.down = GatedAxialAttention(side), GatedAxialAttention(side)
        self.mix = convolution(COARSE, COARSE)

    def forward(self, features: Tensor) -> Tensor:  # (batch, channels, side, side)
        rows = self.across(features.permute(0, 2, 3, 1))
        features = self.down(rows.transpose(1, 2)).transpose(1, 2).contiguous().permute(0, 3, 1, 2)
        mixed: Tensor = features + self.mix(features)
        return mixed


class Branch(nn.Module):
    """Encodes by convolutions and axial layers at a quarter of the side, and decodes again."""

    def __init__(self, side: int, layers: int) -> None:
        super().__init__()
        self.half_way = convolution(FINE, COARSE, stride=2)
        self.encode = nn.Sequential(
            convolution(COARSE, COARSE, stride=2), *(AxialLayer(side // 4) for _ in range(layers))
        )
        self.decode = nn.Sequential(convolution(COARSE, COARSE), convolution(COARSE, FINE, size=1))

    def forward(self, features: Tensor) -> Tensor:
        half = self.half_way(features)
        return enlarged(self.decode(half + enlarged(self.encode(half), half)), features)


class MedT(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(stem(FINE), convolution(FINE, FINE))
        self.whole, self.local = Branch(64, layers=2), Branch(64 // PATCHES, layers=1)
        self.head = nn.Sequential(convolution(FINE, FINE), convolution(FINE, FINE), mask_head(FINE))

    def forward(self, sheets: Tensor) -> Tensor:
        features = self.stem(sheets)
        grid = features.unflatten(3, (PATCHES, -1)).unflatten(2, (PATCHES, -1))
        patches = grid.permute(0, 2, 4, 3, 5, 1).flatten(0, 2)  # (patches, rows, columns, channels)
        local = self.local(patches.permute(0, 3, 1, 2)).unflatten(0, (-1, PATCHES, PATCHES))
        local = local.permute(0, 1, 4, 2, 5, 3).flatten(3, 4).flatten(1, 2).permute(0, 3, 1, 2)
        logits: Tensor = self.head(features + self.whole(features) + local)
        return logits
