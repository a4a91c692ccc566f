"""Splitting with one of the trained networks. Its coarse answer is pulled in to the ink."""

from functools import cache

import cv2
import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from sketchkin.assets import asset_folder
from sketchkin.geometry.bezier import Ints
from sketchkin.scan.networks import NETWORKS
from sketchkin.scan.networks.detr import Detr, corners
from sketchkin.scan.networks.layers import MASK, view
from sketchkin.scan.raster import Blots, Pixels, blots, silhouette
from sketchkin.scan.splitting.figures import Figures

SMALLEST_FIGURE = 12  # cells of the mask
BOX_SLACK = 0.02  # of the sheet's side: DETR's boxes are no truer than this


@cache
def _load(name: str) -> nn.Module:
    network = NETWORKS[name]()
    network.load_state_dict(load_file(asset_folder("models") / f"split-{name}.safetensors"))
    return network.eval()


def split_by_network(name: str, ink: Pixels) -> Figures:
    network, pieces = _load(name), blots(ink)
    with torch.inference_mode():
        answer = network(torch.tensor(view(ink))[None, None] / 255)
    if isinstance(network, Detr):
        return Figures.of(pieces, _by_boxes(pieces, answer[-1, 0]))
    return Figures.of(pieces, _by_mask(pieces, answer[0, 0]))


def _by_mask(pieces: Blots, logits: Tensor) -> Ints:
    """Each piece of ink goes to the part of the mask that covers most of it."""
    mask = silhouette((logits > 0).numpy().view(np.uint8))
    _, parts, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
    parts = np.where(
        stats[:, cv2.CC_STAT_AREA][np.asarray(parts, np.intp)] >= SMALLEST_FIGURE, parts, 0
    )
    (height, width), (rows, columns) = pieces.labels.shape, np.nonzero(pieces.labels)
    votes = np.zeros((len(pieces.areas), len(stats)))
    under = parts[rows * MASK // height, columns * MASK // width]
    np.add.at(votes, (pieces.labels[rows, columns], under), 1)
    return np.asarray(votes.argmax(axis=1))


def _by_boxes(pieces: Blots, queries: Tensor) -> Ints:
    """Each piece of ink goes to the surest of the boxes that hold most of its own box."""
    sure = queries[queries[:, 4] > 0]
    boxes = corners(sure).numpy() + BOX_SLACK * np.array([-1, -1, 1, 1])
    own = (pieces.boxes / np.tile(pieces.labels.shape[::-1], 2))[:, None]
    shared = np.minimum(own[..., 2:], boxes[:, 2:]) - np.maximum(own[..., :2], boxes[:, :2])
    held = (shared.clip(0, None) / (own[..., 2:] - own[..., :2]).clip(1e-6, None)).prod(axis=-1)
    scores = held + 0.1 * sure[:, 4].sigmoid().numpy()
    return np.asarray(np.column_stack([np.full(len(own), 0.6), scores]).argmax(axis=1))
