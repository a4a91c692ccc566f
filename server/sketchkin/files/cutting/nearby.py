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
MAX_PAIRS = 10_000_000  # about 1 GB while they are worked on
HOMING_STEPS = 6
BATCH = 8000  # cubics at a time, so that the arrays stay in the processor's cache
PAIRS_A_CHORD = 16  # points under each chord that are worth what the chord costs
FINEST_MM = 0.3  # cells are not divided below this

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
    grid = _grid_for(points, cubics[:: len(cubics) // BATCH + 1], reach)
    found, pairs = [], 0
    for offset in range(0, len(cubics), BATCH):
        batch = evenly(cubics[offset : offset + BATCH])
        chords = _chords(batch, grid.cell, reach)
        chord, first, counts = grid.runs_under(chords)
        if (pairs := pairs + int(counts.sum())) > MAX_PAIRS + 4 * PAIRS_A_CHORD * offset:
            raise InputError("Too many lines are piled up here to prepare. Turn preparation off.")
        row, step = bezier.ragged_range(counts)
        chord, point = chord[row], grid.order[first[row] + step]
        if own is not None:
            starts, stops = own[offset + chords.cubic[chord]].T
            foreign = (point != starts) & (point != stops)
            chord, point = chord[foreign], point[foreign]
        apart = distance_to_segments(points[point], chords.start[chord], chords.stop[chord])
        near = apart <= chords.margin[chord]
        chord, point, cubic = chord[near], point[near], chords.cubic[chord[near]]
        t, distance = closest(points[point], batch[cubic], chords.low[chord], chords.high[chord])
        near = distance <= reach
        found.append((point[near], offset + cubic[near], t[near]))
    return Hits(*map(np.concatenate, zip(*found, strict=True)))


class _Chords(NamedTuple):
    cubic: Ints
    low: Floats
    high: Floats
    start: Points
    stop: Points
    margin: Floats  # within which of the chord a point may be in reach of the curve


def _chords(cubics: Points, longest: float, reach: float) -> _Chords:
    bends = np.abs(np.diff(cubics, 2, axis=1)).max(axis=1)
    steps = (rough_lengths(cubics) / longest).astype(np.intp) + 1 + 3 * (bends > reach)
    cubic, step = bezier.ragged_range(steps)
    low, high = step / steps[cubic], (step + 1) / steps[cubic]
    start = cubics[cubic, 0]
    start[step > 0] = bezier.evaluate(cubics[cubic[step > 0]], low[step > 0])
    stop = np.where(high == 1, cubics[cubic, 3], np.roll(start, -1))
    return _Chords(cubic, low, high, start, stop, (reach + 0.75 * bends / steps**2)[cubic])


class _Grid:
    """Points sorted into square cells, a column at a time."""

    def __init__(self, points: Points, cell: float) -> None:
        x, y = np.floor(bezier.xy(points) / cell).astype(np.intp).T
        self.cell, self.order = cell, np.argsort(keys := x * 2**32 + y)
        self._keys = keys[self.order]

    def runs_under(self, chords: _Chords) -> tuple[Ints, Ints, Ints]:
        """For each column under each chord: the chord, and the start and size of a run in order."""
        ends = np.stack([chords.start, chords.stop])
        left, right, top, bottom = (
            np.floor(edge / self.cell).astype(np.intp)
            for part in (ends.real, ends.imag)
            for edge in (part.min(axis=0) - chords.margin, part.max(axis=0) + chords.margin)
        )
        chord, column = bezier.ragged_range(right - left + 1)
        base = (left[chord] + column) * 2**32
        first = np.searchsorted(self._keys, base + top[chord])
        return chord, first, np.searchsorted(self._keys, base + bottom[chord], "right") - first


def _grid_for(points: Points, sample: Points, reach: float) -> _Grid:
    """Finer cells mean more chords, and fewer points under each."""
    sample = evenly(sample)
    cell = max(1.5 * rough_lengths(sample).mean(), 4 * reach)
    while True:
        grid, chords = _Grid(points, cell), _chords(sample, cell, reach)
        if (
            grid.runs_under(chords)[2].sum() <= PAIRS_A_CHORD * len(chords.cubic)
            or cell < FINEST_MM
        ):
            return grid
        cell /= 3
