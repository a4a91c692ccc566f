"""Finding what lies near what, among hundreds of thousands of points and curves.

In NumPy alone: importing SciPy's k-d tree would take longer than a whole small export.
"""

from typing import NamedTuple

import numpy as np

from sketchkin.errors import InputError
from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Floats, Ints, Points
from sketchkin.geometry.bundle import is_straight
from sketchkin.geometry.simplify import distance_to_segments

WINDOW = 6  # how many places apart along a curve two points are still compared
MAX_PAIRS = 20_000_000  # about 2 GB while they are worked on
HOMING_STEPS = 6

_SPREAD_MASKS = (
    (16, 0x0000FFFF0000FFFF),
    (8, 0x00FF00FF00FF00FF),
    (4, 0x0F0F0F0F0F0F0F0F),
    (2, 0x3333333333333333),
    (1, 0x5555555555555555),
)


class Hits(NamedTuple):
    """Points that lie on cubics. On a straight cubic, t is the share of its length."""

    point: Ints
    cubic: Ints
    t: Floats


def curve_orders(points: Points) -> list[Ints]:
    """The points in order along three shifted Z-order curves.

    Near points are near in one of them (Chan, "Closest-point problems simplified on the RAM").
    """
    offsets = bezier.xy(points - complex(points.real.min(), points.imag.min())).T
    scaled = offsets / max(offsets.max(), np.finfo(float).eps)
    orders = []
    for shift in (0, 1 / 3, 2 / 3):
        bits = ((scaled + shift) * 2**30).astype(np.int64)
        for step, mask in _SPREAD_MASKS:
            bits = (bits | bits << step) & mask
        orders.append(np.argsort(bits[0] | bits[1] << 1, kind="stable"))
    return orders


def near_pairs(points: Points, reach: float = np.inf) -> tuple[Ints, Ints]:
    """Each point with its dozen or so nearest within reach: every pair once, lower index first."""
    keys = [np.empty(0, np.intp)]
    for order in curve_orders(points):
        ordered = points[order]
        for step in range(1, WINDOW + 1):
            near = np.flatnonzero(np.abs(ordered[step:] - ordered[:-step]) <= reach)
            one, other = order[near], order[near + step]
            keys.append(np.minimum(one, other) * len(points) + np.maximum(one, other))
    found = np.sort(np.concatenate(keys))
    return np.divmod(found[np.diff(found, prepend=-1) > 0], len(points))


def evenly(cubics: Points) -> Points:
    """The same cubics, with the straight ones travelled at an even pace."""
    thirds = cubics[:, :1] + (cubics[:, 3:] - cubics[:, :1]) * np.linspace(0, 1, 4)
    return np.where(is_straight(cubics)[:, None], thirds, cubics)


def rough_lengths(cubics: Points) -> Floats:
    """The length of each control polygon, which is no shorter than its curve."""
    return np.asarray(np.abs(np.diff(cubics, axis=1)).sum(axis=1))


def closest(points: Points, cubics: Points, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Where each cubic passes its point, on a fairly straight stretch of t, and how far from it."""
    t, reach = (low + high) / 2, (high - low) / 2
    for _ in range(HOMING_STEPS):  # by ever shorter chords; Newton's method stalls at a cusp
        before, after = np.maximum(t - reach, low), np.minimum(t + reach, high)
        start = bezier.evaluate(cubics, before)
        chord = bezier.evaluate(cubics, after) - start
        share = bezier.dot(points - start, chord) / (bezier.dot(chord, chord) + 1e-18)
        t, reach = np.clip(before + (after - before) * share.clip(-1, 2), low, high), reach / 2.5
    return t, np.abs(points - bezier.evaluate(cubics, t))


def hits(points: Points, cubics: Points, reach: float, own: Ints | None = None) -> Hits:
    """Every point within reach of a cubic, but for the two that `own` names for each."""
    cubics = evenly(cubics)
    lengths, bends = rough_lengths(cubics), np.abs(np.diff(cubics, 2, axis=1)).max(axis=1)
    cell = max(lengths.mean(), 4 * reach)
    while True:  # finer cells mean more chords and fewer pairs
        steps = np.ceil(lengths / cell + 3 * (bends > reach) + 1e-9).astype(np.intp)
        cubic, step = bezier.ragged_range(steps)
        low, high = step / steps[cubic], (step + 1) / steps[cubic]
        starts, stops = bezier.evaluate(cubics[cubic], low), bezier.evaluate(cubics[cubic], high)
        margins = (reach + 0.75 * bends / steps**2)[cubic]  # Wang's bound
        chord, first, counts, order = _cells(points, starts, stops, margins, cell)
        if counts.sum() < max(16 * len(cubic), 100_000) or cell < 16 * reach:
            break
        cell /= 3
    if counts.sum() > MAX_PAIRS:
        raise InputError("Too many lines are piled up here to prepare. Turn preparation off.")
    row, step = bezier.ragged_range(counts)
    chord, point = chord[row], order[first[row] + step]
    if own is not None:
        foreign = (point != own[cubic, 0][chord]) & (point != own[cubic, 1][chord])
        chord, point = chord[foreign], point[foreign]
    near = distance_to_segments(points[point], starts[chord], stops[chord]) <= margins[chord]
    chord, point = chord[near], point[near]
    t, distance = closest(points[point], cubics[cubic[chord]], low[chord], high[chord])
    near = distance <= reach
    return Hits(point[near], cubic[chord[near]], t[near])


def _cells(
    points: Points, starts: Points, stops: Points, margins: Floats, cell: float
) -> tuple[Ints, Ints, Ints, Ints]:
    """For each column of cells under each chord: the chord, and its run of the sorted points."""
    left, right, top, bottom = (
        np.floor((pick(part(starts), part(stops)) + side * margins) / cell).astype(np.intp)
        for part in (np.real, np.imag)
        for pick, side in ((np.minimum, -1), (np.maximum, 1))
    )
    x, y = np.floor(bezier.xy(points) / cell).astype(np.intp).T
    order = np.argsort(keys := x * 2**32 + y)
    chord, column = bezier.ragged_range(right - left + 1)
    base = (left[chord] + column) * 2**32
    first = np.searchsorted(keys[order], base + top[chord])
    return chord, first, np.searchsorted(keys[order], base + bottom[chord], "right") - first, order
