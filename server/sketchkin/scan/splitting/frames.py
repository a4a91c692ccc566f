"""Finding the frame that is ruled round a page, and rubbing it out with all that lies beyond it."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from sketchkin.scan.raster import Pixels, blots, grow, level_runs, sides

STEP = 2  # lines are looked for on a copy this many times smaller
RUN = 21  # in its pixels: a ruled line keeps level for this far, even on a skewed scan
THICKEST = 9
SLACK = 12  # how far a line may stop short of a corner, or overshoot it
SHORTEST = 0.25  # of the page's side
LEAST_AREA = 0.15  # of the page, for a frame with small print along it
LEAST_BARE_AREA = 0.5  # and for one without
OVERHANG = 0.3  # a frame that runs on for less than this share past its side is the next page's
SMALL_PRINT = 8  # letters


class _Line(NamedTuple):
    """y = slope × x + offset, from x = start to stop. For upright lines x and y trade places."""

    start: int
    stop: int
    slope: float
    offset: float
    pixels: np.ndarray  # x and y

    def at(self, x: float) -> float:
        return self.slope * x + self.offset

    def is_met_by(self, other: _Line, end: int) -> bool:
        x = other.at(end)
        return self.start - SLACK <= x <= self.stop + SLACK and abs(self.at(x) - end) <= SLACK


class _Frame(NamedTuple):
    inside: Pixels
    lines: Pixels


def without_frame(ink: Pixels) -> tuple[Pixels, bool]:
    """The ink inside the page's frame, and whether it has one."""
    small = np.ascontiguousarray(grow(ink, 1)[::STEP, ::STEP])
    level, upright = _lines(small), _lines(small.T.copy())
    frames = [_frame(level, upright, small.shape), _frame(upright, level, small.shape[::-1])]
    frames[1] = _Frame(frames[1].inside.T.copy(), frames[1].lines.T.copy())
    lesser, (inside, lines) = sorted(frames, key=lambda frame: cv2.countNonZero(frame.inside))
    if cv2.countNonZero(lesser.inside) > 0.8 * cv2.countNonZero(inside):
        lines |= lesser.lines  # the same frame, with its dividers that run the other way
    if not _is_frame(small, inside, lines):
        return ink, False
    kept = (inside & (1 - lines)).repeat(STEP, 0).repeat(STEP, 1)
    return ink & kept[: ink.shape[0], : ink.shape[1]], True


def _lines(ink: Pixels) -> list[_Line]:
    """The long, thin, level lines."""
    labels, boxes, areas = blots(level_runs(ink, RUN, RUN))
    widths, lines = sides(boxes)[:, 0], []
    for n in np.flatnonzero((widths > SHORTEST * ink.shape[1]) & (areas < THICKEST * widths)):
        x0, y0, x1, y1 = boxes[n]
        pixels = np.argwhere(labels[y0:y1, x0:x1] == n)[:, ::-1] + [x0, y0]
        slope, offset = np.polyfit(pixels[:, 0], pixels[:, 1], 1)
        lines.append(_Line(x0, x1, slope, offset, pixels))
    return lines


def _frame(level: list[_Line], upright: list[_Line], shape: tuple[int, ...]) -> _Frame:
    """The largest frame with a top, a bottom and at least one side that joins them."""
    joining: dict[tuple[int, int], list[_Line]] = {}
    for side in upright:
        tops = [n for n, line in enumerate(level) if line.is_met_by(side, side.start)]
        bottoms = [n for n, line in enumerate(level) if line.is_met_by(side, side.stop)]
        for pair in product(tops, bottoms):
            joining.setdefault(pair, []).append(side)
    inside, lines = np.zeros((2, *shape), np.uint8)
    if not joining:
        return _Frame(inside, lines)

    def area(pair: tuple[int, int]) -> float:
        top, bottom = level[pair[0]], level[pair[1]]
        return (bottom.offset - top.offset) * (
            min(top.stop, bottom.stop) - max(top.start, bottom.start)
        )

    pair = max(joining, key=area)
    top, bottom = level[pair[0]], level[pair[1]]
    ruled = sorted(joining[pair], key=lambda side: side.at(side.start))
    start, stop = min(top.start, bottom.start), max(top.stop, bottom.stop)
    left, right = ([side.at(side.start), side.at(side.stop)] for side in (ruled[0], ruled[-1]))
    if left[0] - start > OVERHANG * (stop - start):
        left = [start - 4 * SLACK] * 2
    if stop - right[0] > OVERHANG * (stop - start):
        right = [stop + 4 * SLACK] * 2
    corners = zip((left[0], right[0], right[1], left[1]), (top, top, bottom, bottom), strict=True)
    cv2.fillPoly(inside, [np.array([(x, line.at(x)) for x, line in corners]).astype(np.int32)], 1)
    for x, y in top.pixels.T, bottom.pixels.T, *(side.pixels.T[::-1] for side in ruled):
        lines[y, x] = 1
    return _Frame(inside, grow(lines, 2))


def _is_frame(ink: Pixels, inside: Pixels, lines: Pixels) -> bool:
    """A rectangular drawing has a caption or other drawings beside it, or is tied to its edges."""
    share = cv2.countNonZero(inside) / inside.size
    if share < LEAST_AREA:
        return False
    marks = blots(ink & (1 - lines))
    within = marks.covered(inside) > marks.areas / 2
    attached = marks.covered(grow(lines, 1)) > 0
    within[0] = attached[0] = False
    free_ink = marks.areas[within & ~attached].sum()
    if free_ink < max(0.2 * marks.areas[within].sum(), lines.sum() / 20):
        return False
    thickness = sides(marks.boxes).min(axis=1)
    drawn_outside = marks.areas[1:][(~within & (thickness > 2 * SLACK))[1:]].sum()
    if drawn_outside > free_ink / 2:
        return False
    beside = ~within & (marks.covered(grow(lines, 2 * SLACK)) > marks.areas / 2)
    print_length = marks.lengths[beside & (thickness > 3) & (thickness < 2 * SLACK)].sum()
    if print_length > SMALL_PRINT * SLACK:
        return True
    return share > LEAST_BARE_AREA and not (~within & (thickness > SLACK))[1:].any()
