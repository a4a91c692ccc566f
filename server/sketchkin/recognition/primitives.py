"""Segments and circular arcs, the grammar's words, and the splitting of strokes into them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Bools, Floats, Ints, Points, unit

STEPS_ACROSS = 40  # steps in one stroke's size: enough for a hexagon to differ from a circle
MAX_STEPS = 240  # bounds the quadratic search on scribbles
# What one more primitive must save, in squared radians of direction error summed over steps.
SEGMENT_PRICE = 1.1
ARC_PRICE = 1.6
STRAIGHT_SWEEP = 0.6  # radians; a hand bends what it means to be straight by this much
FLAT = 1e-7  # a segment's sweep; above zero, so that one formula serves segments and arcs


class Primitives(NamedTuple):
    """Arrays with one entry a primitive. A place t on one runs from -0.5 to 0.5."""

    middle: Points
    heading: Points  # the direction at the middle, times the length
    sweep: Floats  # radians turned from start to end

    @classmethod
    def joined(cls, several: Sequence[Self]) -> Self:
        return cls(*(np.concatenate(arrays) for arrays in zip(*several, strict=True)))

    @property
    def length(self) -> Floats:
        return np.abs(self.heading)

    @property
    def straight(self) -> Bools:
        return np.abs(self.sweep) <= FLAT

    def taken(self, which: Ints | Bools) -> Primitives:
        return Primitives(self.middle[which], self.heading[which], self.sweep[which])

    def points_at(self, t: Floats) -> Points:
        """(primitives, k) points, for k places that are shared or given for each primitive."""
        return self.middle[:, None] + self.heading[:, None] * unit_arc(self.sweep[:, None], t)

    def directions_at(self, t: Floats) -> Points:
        return unit(self.heading)[:, None] * np.exp(1j * self.sweep[:, None] * t)

    def places_of(self, points: Points) -> Floats:
        """The nearest place to each point, which may lie on the line or circle past an end."""
        local = (points - self.middle[:, None]) / self.heading[:, None]
        return np.asarray(np.angle(1 + 1j * self.sweep[:, None] * local) / self.sweep[:, None])

    def distances_to(self, points: Points, reach: float = 0.5) -> Floats:
        """How far each point is from the part of each primitive within `reach` of its middle."""
        return np.abs(self.points_at(self.places_of(points).clip(-reach, reach)) - points)


def unit_arc(sweep: Floats, t: Floats) -> Points:
    """Points on an arc of length one whose middle lies at the origin and heads along x."""
    return np.asarray(np.expm1(1j * sweep * t) / (1j * sweep))


def split(line: Points, size: float) -> tuple[Primitives, Floats]:
    """A stroke's primitives, and the distances along it at which they start and the last stops.

    In the turning function a segment is a level run and an arc a ramp, so the best split is a
    piecewise linear fit. Detail is judged against `size`.
    """
    along = polyline.arc_lengths(line)
    steps = int(np.clip(STEPS_ACROSS * along[-1] / size, 4, MAX_STEPS))
    turning = np.unwrap(np.angle(np.diff(polyline.resample(line, steps + 1))))
    breaks, sweeps = _cheapest_runs(turning)
    cuts = _at_corners(line, along, breaks * along[-1] / steps, along[-1] / steps)

    t = np.linspace(-0.5, 0.5, 13)
    points = np.interp(cuts[:-1, None] + np.diff(cuts)[:, None] * (t + 0.5), along, line)
    sweeps = np.where(np.abs(sweeps) < STRAIGHT_SWEEP, FLAT, sweeps)
    model = unit_arc(sweeps[:, None], t)
    centred = model - model.mean(axis=1, keepdims=True)
    heading = (points * centred.conj()).sum(axis=1) / (np.abs(centred) ** 2).sum(axis=1)
    return Primitives(points.mean(axis=1) - heading * model.mean(axis=1), heading, sweeps), cuts


def _cheapest_runs(turning: Floats) -> tuple[Ints, Floats]:
    """The breaks between the level runs and ramps that fit best, and each one's rise."""
    index = np.arange(len(turning) + 1.0)

    def run_sums(values: Floats) -> Floats:  # [stop, start]
        total = np.append(0, np.cumsum(values))
        return np.asarray(total[:, None] - total)

    count = np.maximum(index[:, None] - index, 2)
    total = run_sums(turning)
    level_error = run_sums(turning**2) - total**2 / count
    moment = run_sums(turning * (index[:-1] + 0.5)) - total * (index[:, None] + index) / 2
    slope = moment / (count * (count**2 - 1) / 12)
    ramp_saving = slope * moment - (ARC_PRICE - SEGMENT_PRICE)
    cost = level_error + SEGMENT_PRICE - np.maximum(ramp_saving, 0)

    best, previous = np.full(len(index), np.inf), np.zeros(len(index), np.intp)
    best[0] = 0
    for stop in range(2, len(index)):
        totals = best[: stop - 1] + cost[stop, : stop - 1]
        previous[stop] = start = totals.argmin()
        best[stop] = totals[start]
    breaks = [len(turning)]
    while breaks[0]:
        breaks.insert(0, int(previous[breaks[0]]))
    rises = [slope[b, a] * (b - a) * (ramp_saving[b, a] > 0) for a, b in pairwise(breaks)]
    return np.array(breaks), np.array(rises)


def _at_corners(line: Points, along: Floats, cuts: Floats, step: float) -> Floats:
    """Move each inner cut to the vertex that sticks out most within a step of it."""
    moved = cuts.copy()
    windows = np.searchsorted(along, cuts[:, None] + [-0.95 * step, 0.95 * step])
    for i, (first, last) in enumerate(windows[1:-1], start=1):
        if first < last:
            flanks = np.interp(cuts[i] + np.array([-2, 2]) * step, along, line)
            detour = np.abs(line[first:last, None] - flanks).sum(axis=1)
            moved[i] = along[first + detour.argmax()]
    return moved
