"""DETR (Carion and others, 2020): box queries read the sheet, matched one to one to figures.

Each query starts from its own anchor box and looks mostly near it, as in DAB-DETR and SMCA. Plain
queries need hundreds of epochs just to learn where to look.
"""

import torch
from scipy.optimize import linear_sum_assignment
from torch import Tensor, nn
from torch.nn import functional

from sketchkin.scan.networks.layers import convolution, stem

WIDTH, HEADS, LAYERS = 64, 4, 3
GRID = 16  # the side of the features that queries read
ANCHORS = 5  # queries start on a 5×5 grid
SHARPNESS = (2.0, 1.0, 0.5, 0.1)  # how closely each head keeps to its query's box
L1_WEIGHT, OVERLAP_WEIGHT = 5.0, 2.0  # the paper's


def _centres(side: int) -> Tensor:
    steps = (torch.arange(side) + 0.5) / side
    return torch.cartesian_prod(steps, steps).flip(1)


def _mlp(before: int, after: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(before, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, after))


class Detr(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone = nn.Sequential(
            stem(16),
            convolution(16, 32, stride=2),
            convolution(32, 32),
            convolution(32, WIDTH, stride=2),
            convolution(WIDTH, WIDTH),
        )
        self.place = _mlp(2, WIDTH)
        self.context = nn.Sequential(convolution(WIDTH, WIDTH, stride=2), convolution(WIDTH, WIDTH))
        self.encoder = nn.TransformerEncoderLayer(
            WIDTH, HEADS, 2 * WIDTH, dropout=0, batch_first=True, norm_first=True
        )
        starts = torch.cat([_centres(ANCHORS), torch.full((ANCHORS**2, 2), 0.3)], dim=1)
        self.anchors = nn.Parameter(starts.logit())
        self.describe = _mlp(4, WIDTH)
        self.decoder = nn.ModuleList(
            nn.TransformerDecoderLayer(
                WIDTH, HEADS, 2 * WIDTH, dropout=0, batch_first=True, norm_first=True
            )
            for _ in range(LAYERS)
        )
        self.head = nn.Sequential(nn.LayerNorm(WIDTH), _mlp(WIDTH, 5))

    def forward(self, sheets: Tensor) -> Tensor:
        """(layers, batch, queries, 5): centre x and y, width, height, and a figure's logit."""
        memory = self._read(sheets)
        boxes = self.anchors.expand(len(sheets), -1, -1)
        queries, answers = torch.zeros(()), []
        for layer in self.decoder:
            guess = boxes.sigmoid()
            queries = queries + self.describe(4 * guess - 2)
            queries = layer(queries, memory, memory_mask=self._near(guess.detach()))
            step = self.head(queries).float()
            boxes = boxes + step[..., :4]
            answers.append(torch.cat([boxes.sigmoid(), step[..., 4:]], dim=-1))
            boxes = boxes.detach()
        return torch.stack(answers)

    def _read(self, sheets: Tensor) -> Tensor:
        """A token for each cell of the grid. The encoder works at half its side, to save time."""
        fine = self.backbone(sheets)
        coarse = self.context(fine).flatten(2).mT + self.place(4 * _centres(GRID // 2) - 2)
        coarse = self.encoder(coarse).mT.unflatten(2, (GRID // 2, -1))
        both = fine + functional.interpolate(coarse, GRID)
        tokens: Tensor = both.flatten(2).mT + self.place(4 * _centres(GRID) - 2)
        return tokens

    @staticmethod
    def _near(boxes: Tensor) -> Tensor:
        """An attention bias for each head, which falls away from each query's box."""
        offsets = (_centres(GRID) - boxes[:, :, None, :2]) / (boxes[:, :, None, 2:] / 2 + 1 / GRID)
        bias = -offsets.square().sum(dim=-1)[:, None] * torch.tensor(SHARPNESS)[:, None, None]
        return bias.clamp(min=-30).flatten(0, 1)


def corners(boxes: Tensor) -> Tensor:
    return torch.cat(
        [boxes[..., :2] - boxes[..., 2:4] / 2, boxes[..., :2] + boxes[..., 2:4] / 2], -1
    )


def _box_cost(guess: Tensor, truth: Tensor) -> Tensor:
    """L1 distance and generalised IoU between boxes given by their corners."""
    low, high = torch.minimum(guess, truth), torch.maximum(guess, truth)
    shared = (low[..., 2:] - high[..., :2]).clamp(min=0).prod(dim=-1)
    hull = (high[..., 2:] - low[..., :2]).prod(dim=-1)
    union = sum((box[..., 2:] - box[..., :2]).prod(dim=-1) for box in (guess, truth)) - shared
    overlap = shared / union - (hull - union) / hull
    return L1_WEIGHT * (guess - truth).abs().sum(dim=-1) + OVERLAP_WEIGHT * (1 - overlap)


def matching_loss(answers: Tensor, truth: Tensor) -> Tensor:
    """The set loss of every decoder layer. `truth` is (batch, most, 4), padded with empty boxes."""
    truth = truth.repeat(len(answers), 1, 1)
    boxes, logits = corners(answers.flatten(0, 1)), answers.flatten(0, 1)[..., 4]
    counts = (truth[..., 2] > truth[..., 0]).sum(dim=1).tolist()
    with torch.no_grad():
        costs = _box_cost(boxes[:, :, None], truth[:, None]) - 2 * logits.sigmoid()[..., None]
    pairs = [
        (sheet, query, figure)
        for sheet, (cost, count) in enumerate(zip(costs.cpu().numpy(), counts, strict=True))
        for query, figure in zip(*linear_sum_assignment(cost[:, :count]), strict=True)
    ]
    sheet, query, figure = torch.tensor(pairs).T
    matched = torch.zeros_like(logits).index_put((sheet, query), torch.ones(()))
    presence = functional.binary_cross_entropy_with_logits(logits, matched, reduction="sum")
    return (presence + _box_cost(boxes[sheet, query], truth[sheet, figure]).sum()) / len(pairs)
