"""Taking the staircase out of a traced line, and restoring the corners that thinning blunts."""

from itertools import pairwise

import numpy as np

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Bools, Ints, Points
from sketchkin.geometry.fit import find_corners
from sketchkin.scan.tracing.joining import Line

BLUR = 1.6  # tolerances
BLUNTED = 0.7  # widths: this near a corner the skeleton cuts across it
CURL = 0.3  # the turn on each side of a point, in times its own: 1 on a circle, 0 at a corner


def smoothed(line: Line, tolerance: float) -> Points:
    points = np.append(line.points, line.points[0]) if line.closed else line.points
    length, reach = polyline.length(points), round(BLUNTED * line.width + 1.5)
    if length < 8:
        return line.points
    points = polyline.resample(points, round(length) + 1)  # a pixel apart, so indices are lengths
    blur, arm = BLUR * tolerance, max(3 * reach, 4 * tolerance)
    found = find_corners(points, np.arange(len(points), dtype=float), line.closed, arm)
    found = found[~_in_curl(points, found, min(arm, length / 8), line.closed)]
    if line.closed:
        loop = points[:-1]
        if not len(found):
            return _blurred(np.tile(loop, 3), min(blur, len(loop) / 20))[len(loop) : 2 * len(loop)]
        corners = np.append(found, found[0] + len(loop)) + len(loop)
        points = np.tile(loop, 3)
    else:
        inner = found[(found > 2 * reach) & (found < len(points) - 2 * reach)]
        corners = np.concatenate([[0], inner, [len(points) - 1]])

    tips, runs = [_tip(points, corner, reach) for corner in corners], []
    for (start, stop), (first, last) in zip(pairwise(corners), pairwise(tips), strict=True):
        head, tail = (1 if tip == points[k] else reach for tip, k in ((first, start), (last, stop)))
        run = np.concatenate([[first], points[start + head : max(stop - tail + 1, 0)], [last]])
        runs.append(_blurred(polyline.resample(run, max(stop - start, 1) + 1), blur)[:-1])
    return np.concatenate(runs if line.closed else [*runs, tips[-1:]])


def _in_curl(points: Points, corners: Ints, arm: float, closed: bool) -> Bools:
    """A tight curl turns as far as a corner does, but goes on turning that way on both sides."""
    around = corners[:, None] + round(arm) * np.arange(-2, 3)
    headings = np.diff(points[:-1].take(around, mode="wrap" if closed else "clip"))
    before, turn, after = np.angle(headings[:, 1:] * headings[:, :-1].conj()).T
    return np.asarray(np.minimum(before * turn, after * turn) > CURL * turn**2)


def _tip(points: Points, corner: int, reach: int) -> complex:
    """Where the lines on both sides of a corner would meet, if that is close by."""
    found = complex(points[corner])
    if not 3 * reach <= corner < len(points) - 3 * reach:
        return found
    far, near, beyond, further = points[corner + reach * np.array([-3, -1, 1, 3])].tolist()
    arriving, leaving = near - far, further - beyond
    if not (cross := (arriving * leaving.conjugate()).imag):
        return found
    tip: complex = near + arriving * ((beyond - near) * leaving.conjugate()).imag / cross
    return tip if abs(tip - found) < reach else found


def _blurred(points: Points, blur: float) -> Points:
    """The line is mirrored through its ends, so that they stay where they are."""
    reach = min(int(3 * blur) + 1, len(points) - 1)
    before, after = (
        2 * points[0] - points[reach:0:-1],
        2 * points[-1] - points[-2 : -reach - 2 : -1],
    )
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / blur) ** 2)
    padded = np.concatenate([before, points, after])
    return np.asarray(np.convolve(padded, kernel / kernel.sum(), "valid"), np.complex128)
