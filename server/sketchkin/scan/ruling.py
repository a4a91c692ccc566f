"""Taking the printed lines out of ruled and squared paper."""

from typing import NamedTuple

import cv2
import numpy as np

from sketchkin.geometry.bezier import Floats
from sketchkin.scan.raster import Blots, Pixels, blots, blurred, grow, level_runs, shrunk, sides

SIDE = 1000  # lines are looked for on a copy this long
RUN = 25  # in its pixels: a line keeps level for this far, even on a page that curls
THICKEST = 6
FEWEST_LINES = 6
SPAN = 0.6  # a ruled line crosses this much of the paper, and the lines cover as much of it
PALER = 0.7  # a ruling is at most this dark beside the ink, unless it runs off the paper


class _Lines(NamedTuple):
    """Thin level lines."""

    blots: Blots
    crossing: Floats  # the share of the paper's width that each crosses
    heights: Floats  # in shares of the paper's height
    crest: Pixels  # the darkness at the middle of the nearest line


def without_ruling(darkness: Pixels, extent: Pixels, floor: float, ink_level: float) -> Pixels:
    """`floor` is the darkness of the paper's grain, and `ink_level` that of firm ink."""
    small, scale = shrunk(darkness, SIDE), min(1, SIDE / max(darkness.shape))
    turn, canvas = _levelling(small)
    level, paper = (
        np.asarray(cv2.warpAffine(m, turn, canvas), np.uint8) for m in (small, shrunk(extent, SIDE))
    )
    found = _find_lines(level, paper, floor), _find_lines(level.T.copy(), paper.T.copy(), floor)
    shades = [shade for lines in found if (shade := _ruling_shade(lines, ink_level))]
    if not shades:
        return darkness
    back = cv2.invertAffineTransform(turn) / scale
    back[:, 2] += 0.5 / scale - 0.5
    rubbers = [_rubber(lines, max(shades), ink_level, floor) for lines in found]
    across, down = (
        cv2.warpAffine(rubber, back, darkness.shape[::-1], flags=cv2.INTER_NEAREST)
        for rubber in (rubbers[0], rubbers[1].T.copy())
    )
    cleared = darkness * (darkness > np.maximum(across, down))
    # Where ink is no darker than the ruling, it is known by going on at the line's other side.
    reach = round(2 * THICKEST / scale) | 1
    for rubbed, shape in (across, (reach, 1)), (down, (1, reach)):
        bridged = cv2.morphologyEx(cleared, cv2.MORPH_CLOSE, np.ones(shape, np.uint8))
        cleared = np.where(rubbed > 0, np.minimum(darkness, bridged), cleared)
    return cleared


def _levelling(image: Pixels) -> tuple[np.ndarray, tuple[int, int]]:
    """The turn that makes the commonest direction of edges level, and a canvas to hold it."""
    smooth = blurred(np.minimum(image, 64), 1.2).astype(np.float32)
    dx, dy = cv2.Scharr(smooth, -1, 1, 0)[::2, ::2], cv2.Scharr(smooth, -1, 0, 1)[::2, ::2]
    strength, angle = cv2.cartToPolar(dx, dy, angleInDegrees=True)
    votes = np.bincount(((angle + 45.5) % 90).astype(np.intp).ravel(), strength.ravel() ** 2, 90)
    height, width = image.shape
    turn = cv2.getRotationMatrix2D((0, 0), float(votes.argmax() - 45), 1)
    corners = np.array([(0, 0), (width, 0), (0, height), (width, height)]) @ turn[:, :2].T
    turn[:, 2] = -corners.min(axis=0).round()
    width, height = np.ptp(corners, axis=0).round().astype(int).clip(1, None).tolist()
    return turn, (width, height)


def _find_lines(darkness: Pixels, paper: Pixels, floor: float) -> _Lines:
    thin = cv2.morphologyEx(darkness, cv2.MORPH_TOPHAT, np.ones((THICKEST + 1, 1), np.uint8))
    marks = (cv2.blur(thin, (5, 1)) > floor / 2).view(np.uint8)
    lines = blots(level_runs(marks, RUN, 2 * RUN + 1))
    room = paper.sum(axis=1)
    rows = (lines.boxes[:, 1::2].sum(axis=1) // 2).clip(0, len(room) - 1)
    crossing = sides(lines.boxes)[:, 0] / np.maximum(room[rows], 4 * RUN)
    crossing[0] = 0
    crest = np.asarray(cv2.dilate(darkness, np.ones((THICKEST, 1), np.uint8)), np.uint8)
    return _Lines(lines, crossing, rows / max(1, int(np.count_nonzero(room))), crest)


def _ruling_shade(lines: _Lines, ink_level: float) -> float:
    """The darkness of the lines if they are a ruling: many, long and evenly spaced. Else 0."""
    long = lines.crossing > SPAN
    heights = np.sort(lines.heights[long])
    if len(heights) < FEWEST_LINES or np.ptp(heights) < SPAN:
        return 0
    steps = np.diff(heights) / max(float(np.median(np.diff(heights))), 1e-3)
    even = np.mean(np.abs(steps - steps.round()) < 0.2) > 0.7
    shade = float(np.median(lines.crest[lines.blots.mask(long) > 0]))
    runs_off = np.median(lines.crossing[long]) > 0.995
    return shade if even and (shade < PALER * ink_level or runs_off) else 0


def _rubber(lines: _Lines, shade: float, ink_level: float, floor: float) -> Pixels:
    """The darkness up to which each pixel counts as ruling. A margin has a shade of its own."""
    rubber = np.zeros_like(lines.crest)
    for line in np.flatnonzero(lines.crossing > 0.05):
        x0, y0, x1, y1 = lines.blots.boxes[line]
        own = lines.blots.labels[y0:y1, x0:x1] == line
        own_shade = float(np.median(lines.crest[y0:y1, x0:x1][own]))
        if lines.crossing[line] > 0.9 or own_shade < min(1.3 * shade, PALER * ink_level):
            rubber[y0:y1, x0:x1][own] = min(255, 1.7 * own_shade + floor)
    return grow(rubber, 1)
