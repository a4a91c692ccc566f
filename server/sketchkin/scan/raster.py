"""The arrays that pictures are kept in, and the few operations that every stage needs."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # grey or RGB levels; a mask has only 0 and 1
Labels = NDArray[np.int32]  # a number for each pixel; 0 is paper
Boxes = NDArray[np.int64]  # a row a box: x0, y0, x1, y1, the last two just outside it


class Blots(NamedTuple):
    """The connected pieces of a mask. Row 0 of each array is the paper around them."""

    labels: Labels
    boxes: Boxes
    areas: NDArray[np.int64]

    @property
    def lengths(self) -> NDArray[np.int64]:
        """The longer side of each box."""
        return np.asarray(sides(self.boxes).max(axis=1))

    @property
    def at_border(self) -> NDArray[np.bool_]:
        far = self.boxes[:, 2:] == self.labels.shape[::-1]
        return np.asarray(((self.boxes[:, :2] == 0) | far).any(axis=1))

    def covered(self, mask: Pixels) -> NDArray[np.intp]:
        """How many pixels of each blot the mask covers."""
        return np.bincount(self.labels[mask > 0], minlength=len(self.areas))

    def mask(self, chosen: NDArray[np.bool_]) -> Pixels:
        table = chosen.astype(np.uint8)
        table[0] = 0
        return table.take(self.labels)


def blots(mask: Pixels) -> Blots:
    """Boxes and areas are summed over level runs, which is far quicker than OpenCV's pixels."""
    count, labels = cv2.connectedComponents(mask, connectivity=8)
    inked = np.pad(mask > 0, [(0, 0), (1, 1)])
    edges = np.flatnonzero(inked[:, 1:] != inked[:, :-1]).reshape(-1, 2)
    y, x = np.divmod(edges, mask.shape[1] + 1)
    owners = np.asarray(labels[y[:, 0], x[:, 0]], np.intp)
    runs = np.stack([x[:, 0], y[:, 0], x[:, 1], y[:, 0] + 1], axis=1)
    boxes = group_boxes(np.vstack([(0, 0, *mask.shape[::-1]), runs]), np.append(0, owners))
    areas = np.bincount(owners, x[:, 1] - x[:, 0], count).astype(np.int64)
    areas[0] = mask.size - areas.sum()
    return Blots(np.asarray(labels, np.int32), boxes, areas)


def group_boxes(boxes: Boxes, groups: NDArray[np.intp]) -> Boxes:
    """The box around each group's boxes, by the group's number."""
    around: Boxes = np.repeat([[1], [1], [-1], [-1]], groups.max() + 1, axis=1) * 2**20
    for side, extreme in enumerate((np.minimum, np.minimum, np.maximum, np.maximum)):
        extreme.at(around[side], groups, boxes[:, side])
    return around.T


def sides(boxes: Boxes) -> NDArray[np.int64]:
    return boxes[..., 2:] - boxes[..., :2]


def grow(mask: Pixels, reach: int) -> Pixels:
    """Spread the mask by `reach` pixels each way."""
    return np.asarray(cv2.dilate(mask, np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)))


def blurred(image: Pixels, sigma: float) -> Pixels:
    return np.asarray(cv2.GaussianBlur(image, (0, 0), sigma), np.uint8)


def level_runs(mask: Pixels, shortest: int, widest_break: int) -> Pixels:
    """What is part of a level line of some length, with the line's breaks mended."""
    runs = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, shortest), np.uint8))
    padded = np.pad(runs, [(0, 0), (widest_break,) * 2])  # or a line would be mended to the edge
    mended = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((1, widest_break), np.uint8))
    return np.ascontiguousarray(mended[:, widest_break:-widest_break])


def silhouette(mask: Pixels) -> Pixels:
    """The mask with everything that it encloses."""
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.asarray(cv2.drawContours(mask.copy(), contours, -1, 1, cv2.FILLED))


def resized(image: Pixels, width: int, height: int) -> Pixels:
    shrinking = width * height < image.shape[0] * image.shape[1]
    blend = cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(image, (max(width, 1), max(height, 1)), interpolation=blend))


def shrunk(image: Pixels, side: int) -> Pixels:
    """The image with its longer side brought down to `side`."""
    scale = min(1, side / max(image.shape[:2]))
    return resized(image, round(image.shape[1] * scale), round(image.shape[0] * scale))
