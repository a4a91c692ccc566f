"""The drawings on a sheet: found, and traced at their size on the paper."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sketchkin.geometry.affine import Affine
from sketchkin.geometry.drawing import Stroke
from sketchkin.scan.cleaning import PLAIN, Sheet
from sketchkin.scan.raster import Pixels, grow
from sketchkin.scan.splitting import DEFAULT, SPLITTERS
from sketchkin.scan.splitting.figures import Figures

BLANK = "No drawing was found: the page looks blank."
SLACK = 6  # pixels: a fainter threshold widens the ink past its box

Corners = tuple[int, int, int, int]


class SplitSheet(NamedTuple):
    sheet: Sheet
    figures: Figures
    ink: Pixels  # as it was split

    def trace_all(self, sensitivity: int = PLAIN) -> Iterator[list[Stroke]]:
        for number, box in enumerate(self.figures.boxes.tolist()):
            yield self.trace(tuple(box), (number,), sensitivity)

    def trace(self, box: Corners, own: tuple[int, ...], sensitivity: int) -> list[Stroke]:
        """The ink in a box, in mm from the sheet's corner.

        `own` numbers the figures that the box was made from. Captions and neighbours that reach in
        among those are left out; wherever else the box has been dragged, it takes all there is.
        """
        from sketchkin.scan.tracing import trace  # splitting alone starts sooner without skimage

        x0, y0 = max(box[0] - SLACK, 0), max(box[1] - SLACK, 0)
        window = np.s_[y0 : box[3] + SLACK, x0 : box[2] + SLACK]
        if not self.ink[window].size:
            return []
        ink = self.sheet.ink(sensitivity, window)
        boxes = self.figures.boxes[np.isin(range(len(self.figures.boxes)), own)] - [x0, y0, x0, y0]
        if len(boxes):
            left, top = (boxes[:, :2].min(axis=0) - 3 * SLACK).clip(0, None)
            right, bottom = (boxes[:, 2:].max(axis=0) + 3 * SLACK).clip(0, None)
            mine = np.isin(self.figures.owners[window], np.add(own, 1))
            foreign = grow(self.ink[window] & ~mine, 2) & ~mine
            ink[top:bottom, left:right] &= 1 - foreign[top:bottom, left:right]
        scale = self.sheet.picture.mm_per_pixel
        to_mm = Affine.similarity(scale, scale * complex(x0, y0))
        return [stroke.transformed(to_mm) for stroke in trace(ink, self.sheet.colours[window])]


def split_sheet(sheet: Sheet, method: str = DEFAULT, sensitivity: int = PLAIN) -> SplitSheet:
    ink = sheet.ink(sensitivity)
    return SplitSheet(sheet, SPLITTERS[method](ink), ink)
