"""The separate pieces of ink on a sheet, their shapes, and the gaps between them."""

from typing import NamedTuple

import cv2
import numpy as np

from sketchkin.geometry.bezier import Floats, Ints, Points, dot, unit
from sketchkin.scan.raster import Blots, Pixels, blots, sides, silhouette

STEP = 3  # gaps are measured on a copy this many times smaller
IN_LINE = 0.8  # a cosine
NEIGHBOURS = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])


class Gap(NamedTuple):
    one: int
    other: int
    width: float  # a share of the sheet's longer side
    dash: float  # if both pieces are strokes that point across it, the shorter one's length; or 0


class Pieces(NamedTuple):
    """A piece is a connected mark with all that it encloses. Row 0 of each array is the paper."""

    ink: Pixels
    blots: Blots
    pixels: Ints  # x, y and piece, for each pixel of ink
    winding: Floats  # the length of the ink's edge, in times that of its box
    axes: Points  # the direction of a piece that is a thin stroke; 0 for any other

    @property
    def side(self) -> int:
        return int(max(self.ink.shape))

    def gaps(self) -> list[Gap]:
        """The narrowest gap between each two pieces that face each other, narrowest first."""
        x, y, piece = self.pixels
        small = np.zeros(np.array(self.ink.shape) // STEP + 1, np.int32)
        small[y // STEP, x // STEP] = 1 + np.arange(len(x))
        _, seeds = cv2.distanceTransformWithLabels(
            (small == 0).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
        )
        nearest = (small[small > 0] - 1).take(seeds - 1)
        owner, facing = piece.take(nearest), []
        for owners, pixels in (owner, nearest), (owner.T, nearest.T):
            differ = owners[1:] != owners[:-1]
            facing.append([pixels[1:][differ], pixels[:-1][differ]])
        near, far = np.concatenate(facing, axis=1)
        across = x[far] - x[near] + 1j * (y[far] - y[near])
        order = np.argsort(np.abs(across), kind="stable")
        pairs = np.sort(piece[[near[order], far[order]]], axis=0)
        first = np.sort(np.unique(pairs[0] * len(self.axes) + pairs[1], return_index=True)[1])
        ends, narrowest = pairs[:, first], across[order[first]]
        in_line = (np.abs(dot(unit(narrowest), self.axes[ends])) > IN_LINE).all(axis=0)
        dashes = in_line * self.blots.lengths[ends].min(axis=0) / self.side
        columns = *ends.tolist(), (np.abs(narrowest) / self.side).tolist(), dashes.tolist()
        return list(map(Gap, *columns, strict=True))


def find_pieces(ink: Pixels) -> Pieces:
    found = blots(silhouette(ink))
    x, y = np.asarray(cv2.findNonZero(ink), np.intp).reshape(-1, 2).T
    piece = found.labels[y, x]

    def total(values: np.ndarray) -> Floats:
        return np.asarray(np.bincount(piece, values, len(found.areas)), float)

    bare = 4 - cv2.filter2D(ink, -1, NEIGHBOURS, borderType=cv2.BORDER_CONSTANT)[y, x]
    winding = total(bare) / (2 * sides(found.boxes).sum(axis=1).clip(1, None))
    count = total(np.ones(len(x))).clip(1, None)
    offsets = x - (total(x) / count)[piece] + 1j * (y - (total(y) / count)[piece])
    stretch = total((offsets**2).real) + 1j * total((offsets**2).imag)
    thin = np.abs(stretch) > 0.7 * total(np.abs(offsets) ** 2)
    axes = np.exp(0.5j * np.angle(stretch)) * thin * (winding < 1.3)
    return Pieces(ink, found, np.stack([x, y, piece]), winding, axes)
