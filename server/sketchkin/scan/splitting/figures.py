"""What every splitter gives."""

from typing import NamedTuple, Self

import numpy as np

from sketchkin.geometry.bezier import Ints
from sketchkin.scan.raster import Blots, Boxes, Labels, group_boxes


class Figures(NamedTuple):
    """The drawings on a sheet, in reading order. Their boxes may overlap; their ink does not."""

    boxes: Boxes
    owners: Labels  # at each pixel of ink, the row of its box plus one; 0 for captions and frames

    @classmethod
    def of(cls, pieces: Blots, groups: Ints) -> Self:
        """Gather pieces that have the same number. Those numbered 0 belong to no drawing."""
        groups = np.append(0, groups[1:])
        numbers = np.unique(groups[groups > 0])
        boxes = group_boxes(pieces.boxes, groups)[numbers]
        order = _reading_order(boxes)
        ranks = np.zeros(groups.max() + 1, np.int32)
        ranks[numbers[order]] = np.arange(1, len(order) + 1)
        return cls(boxes[order], ranks[groups].take(pieces.labels))


def _reading_order(boxes: Boxes) -> Ints:
    """Row by row. A box that starts above the middle of a row's first box is in that row."""
    rows, row, middle = np.zeros(len(boxes)), 0, -1.0
    for index in np.argsort(boxes[:, 1], kind="stable"):
        if boxes[index, 1] > middle:
            row, middle = row + 1, boxes[index, 1::2].mean()
        rows[index] = row
    return np.lexsort((boxes[:, 0], rows))
