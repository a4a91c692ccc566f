"""Fit few cubics to polylines, keeping corners.

Schneider, "An Algorithm for Automatically Fitting Digitized Curves" (Graphics Gems, 1990): fit one
cubic by least squares, improve its parameters by Newton's method, and split at the worst point
if it still misses. Here all unfinished spans of all lines take each step together.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Bools, Floats, Ints, Points, dot, unit
from sketchkin.geometry.path import Path
from sketchkin.geometry.polyline import arc_lengths

# Lengths below are in tolerances. They are empirical, from mouse and stylus ink.
ARM = 4.0  # turns are measured over this reach, which a pixel's staircase does not disturb
PROBE_GAP = 2.0  # long segments get probes this far apart, so a curve cannot bulge between samples
MAX_PROBES = 16  # a cubic that is near this many points of a segment is near all of it
REPEAT = 1e-3  # points closer than this are one point
MARGIN = 0.85  # the share of the tolerance allowed at probes; the rest is for between them

SHARP_TURN = np.radians(62)  # always a corner
BLUNT_TURN = np.radians(28)  # a corner if the ink is straight on both sides
NEWTON_STEPS = 4
RIDGE = 1e-4 * np.eye(4)  # keeps the guess where the points say nothing


class Ink(NamedTuple):
    """A polyline to fit. `width` says how much its pressure matters."""

    points: Points
    closed: bool = False
    pressure: Floats | None = None
    width: float = 0.0


class _Samples(NamedTuple):
    points: Points
    along: Floats
    pressure: Floats
    swell: Floats  # how far pressure moves the ink's edge, in mm
    tangents: Points  # zero at corners and ends, where a curve may leave in any direction


def fit_path(
    points: Points,
    tolerance: float,
    *,
    closed: bool = False,
    pressure: Floats | None = None,
    width: float = 0.0,
) -> Path:
    """A path within `tolerance` of the polyline, both ways. One repeated point gives a dot."""
    return fit_paths([Ink(points, closed, pressure, width)], tolerance)[0]


def fit_paths(inks: Sequence[Ink], tolerance: float) -> list[Path]:
    """`fit_path` for many lines, far faster than one at a time."""
    if not inks:
        return []
    lines = [_sample(ink, tolerance) for ink in inks]
    samples = _Samples(*map(np.concatenate, zip(*lines, strict=True)))
    offsets = np.cumsum([0, *(len(line.points) for line in lines)])
    cuts = np.union1d(np.flatnonzero(samples.tangents == 0), [offsets[:-1], offsets[1:] - 1])
    within_a_line = ~np.isin(cuts[1:], offsets)
    first, cubics = _fit_spans(
        samples, cuts[:-1][within_a_line], cuts[1:][within_a_line], tolerance
    )

    paths = []
    rows = pairwise(np.searchsorted(first, offsets))
    for ink, line, (low, high) in zip(inks, lines, rows, strict=True):
        pressure = np.append(samples.pressure[first[low:high]], line.pressure[-1])
        kept = None if ink.pressure is None else pressure
        if low == high:
            paths.append(Path.from_corners(line.points, pressure=kept))
        else:
            paths.append(Path.from_cubics(cubics[low:high], ink.closed, kept))
    return paths


def _sample(ink: Ink, tolerance: float) -> _Samples:
    """Drop repeats, find corners and tangents, and add probes along long segments."""
    points = np.asarray(ink.points, dtype=np.complex128)
    pressure = np.zeros(len(points)) if ink.pressure is None else ink.pressure
    if ink.closed:
        points, pressure = np.append(points, points[0]), np.append(pressure, pressure[0])
    along = arc_lengths(points)
    distinct = np.unique(np.floor(along / (REPEAT * tolerance)), return_index=True)[1]
    points, along, pressure = points[distinct], along[distinct], pressure[distinct]
    if len(points) == 1:
        return _Samples(points, along, pressure, pressure, np.zeros_like(points))

    corners = find_corners(points, along, ink.closed, ARM * tolerance)
    probes = np.ceil(np.diff(along) / (PROBE_GAP * tolerance)).clip(1, MAX_PROBES).astype(np.intp)
    segment, step = bezier.ragged_range(probes)
    share = np.sin(np.pi / 2 * step / probes[segment]) ** 2  # densest where the ink may turn
    fine = np.append(along[segment] + np.diff(along)[segment] * share, along[-1])
    tangents = _tangents(points, along, fine, along[corners], ink.closed, ARM * tolerance / 2)
    pressure = np.interp(fine, along, pressure)
    return _Samples(_walk(points, along, fine), fine, pressure, pressure * ink.width, tangents)


def _walk(points: Points, along: Floats, to: Floats, closed: bool = False) -> Points:
    return np.asarray(np.interp(to % along[-1] if closed else to, along, points))


def find_corners(points: Points, along: Floats, closed: bool, arm: float) -> Ints:
    """The points at which the line turns sharply within an arm's length, in order."""
    arm = min(arm, along[-1] / 8) if closed else arm
    reach = _walk(points, along, along[:, None] + arm * np.arange(-2, 3), closed)
    headings = np.diff(reach, axis=1)
    before, turn, after = np.abs(np.angle(headings[:, 1:] * headings[:, :-1].conj())).T
    is_corner = (turn > SHARP_TURN) | ((turn > BLUNT_TURN) & (before + after < turn / 3))
    # Each corner shows at several neighbouring samples; keep the sharpest.
    candidates = np.flatnonzero(is_corner)
    free = np.ones(len(points), dtype=bool)
    near = np.searchsorted(along, along[candidates, None] + [-arm, arm])
    corners = []
    for k in np.argsort(-turn[candidates], kind="stable"):
        if free[candidates[k]]:
            corners.append(candidates[k])
            free[near[k, 0] : near[k, 1]] = False
    return np.sort(np.array(corners, dtype=np.intp))


def _tangents(
    points: Points, along: Floats, at: Floats, corners: Floats, closed: bool, arm: float
) -> Points:
    """The ink's direction at each distance, looking no further than the nearest corner."""
    stops = np.concatenate([[-np.inf], corners, [np.inf]] if closed else [[0], corners, along[-1:]])
    after = np.searchsorted(stops, at).clip(1, len(stops) - 1)
    behind, ahead = at - stops[after - 1], stops[after] - at
    longest = min(arm, float(along[-1]) / 8)
    reach = np.minimum(behind, ahead).clip(max=longest)
    return unit(_walk(points, along, at + reach, closed) - _walk(points, along, at - reach, closed))


def _fit_spans(samples: _Samples, first: Ints, last: Ints, tolerance: float) -> tuple[Ints, Points]:
    """Cubics for the spans, each with the sample that it starts at, in order."""
    starts, curves = [first[:0]], [np.empty((0, 4), dtype=np.complex128)]
    while len(first):
        cubics, error, worst = _fit_once(samples, first, last, MARGIN * tolerance)
        done = (error <= MARGIN * tolerance) | (last - first < 2)
        starts.append(first[done])
        curves.append(cubics[done])
        first, last = np.append(first[~done], worst[~done]), np.append(worst[~done], last[~done])
    order = np.argsort(np.concatenate(starts))
    return np.concatenate(starts)[order], np.concatenate(curves)[order]


def _fit_once(
    samples: _Samples, first: Ints, last: Ints, tolerance: float
) -> tuple[Points, Floats, Ints]:
    """One cubic a span, with its largest error and the inner sample to split at."""
    counts = last - first + 1
    span, step = bezier.ragged_range(counts)
    index, heads = first[span] + step, np.cumsum(counts) - counts
    points, lengths = samples.points[index], samples.along[last] - samples.along[first]
    even = (samples.along[index] - samples.along[first][span]) / lengths[span]
    ends = np.stack([samples.points[first], samples.points[last]], axis=1)
    tangents = np.stack([samples.tangents[first], -samples.tangents[last]], axis=1)

    t, best = even, _LeastSquares(points, span, heads, ends, tangents, lengths)
    for _ in range(NEWTON_STEPS):
        weights = bezier.bernstein(t)
        cubics = best.cubics(weights)
        own = cubics[span]
        velocity, miss = bezier.derivative(own, t), points - np.einsum("ij,ij->i", own, weights)
        t = (t + dot(miss, velocity) / (np.abs(velocity) ** 2 + tolerance**2)).clip(0, 1)
    error = np.abs(points - bezier.evaluate(own, t))
    # A loop or spike between two samples is near neither of them.
    between = bezier.evaluate(own[1:], (t[1:] + t[:-1]) / 2)
    stray = np.abs(between - (points[1:] + points[:-1]) / 2) * (step[1:] > 0)
    error[1:] = np.maximum(error[1:], stray)

    swell = samples.swell
    error += np.abs(swell[index] - swell[first][span] * (1 - t) - swell[last][span] * t)
    straight = _straight(points, span, heads, ends, tolerance) & (tangents == 0).all(axis=1)
    straight &= np.maximum.reduceat(swell[index], heads) == np.minimum.reduceat(swell[index], heads)
    cubics[straight] = ends[straight][:, [0, 0, 1, 1]]
    error[straight[span]] = 0

    # Splitting near an end would peel off one sample a round, and cost the square of the length.
    inner = (step > 0) & (step < counts[span] - 1)
    score = np.where(inner, error * np.minimum(1, 8 * even * (1 - even)), -1)
    is_worst = score == np.maximum.reduceat(score, heads)[span]
    worst = np.maximum.reduceat(np.where(is_worst, index, 0), heads)
    return cubics, np.maximum.reduceat(error, heads), worst


def _straight(points: Points, span: Ints, heads: Ints, ends: Points, tolerance: float) -> Bools:
    chord, offset = (ends[:, 1] - ends[:, 0])[span], points - ends[span, 0]
    foot = np.clip(dot(offset, unit(chord)), 0, np.abs(chord)) * unit(chord)
    return np.asarray(np.maximum.reduceat(np.abs(offset - foot), heads) <= tolerance)


class _LeastSquares:
    """The best handles for given parameters: along a tangent where there is one, else free.

    A pen's stroke has so few points that the time goes on calls, so all that can is done once.
    """

    def __init__(
        self,
        points: Points,
        span: Ints,
        heads: Ints,
        ends: Points,
        tangents: Points,
        lengths: Floats,
    ) -> None:
        self._points, self._heads, self._tangents = points, heads, tangents
        chord, free = ends[:, 1:] - ends[:, :1], tangents == 0
        self._guess = np.where(free, chord * [1, -1], tangents * np.abs(chord)) / 3
        self._straight = ends[:, [0, 0, 1, 1]]
        self._base = self._with(self._guess)[span]
        # Two directions a handle: x and y if it is free, else its tangent and nothing.
        self._axes = np.stack([np.where(free, 1, tangents), 1j * free], axis=2).reshape(-1, 4)
        self._cosines = dot(self._axes[:, :, None], self._axes[:, None, :])
        self._shortest = np.where(free, -np.inf, 1e-3 * lengths[:, None])
        self._longest = 1.5 * lengths[:, None]

    def cubics(self, weights: Floats) -> Points:
        """`weights` are Bernstein's, at each point's parameter."""
        miss = self._points - np.einsum("ij,ij->i", self._base, weights)
        inner = weights[:, 1:3]
        overlap = np.add.reduceat(inner[:, :, None] * inner[:, None, :], self._heads)
        gram = overlap.repeat(2, 1).repeat(2, 2) * self._cosines + RIDGE
        pull = dot(self._axes, np.add.reduceat(inner * miss[:, None], self._heads).repeat(2, 1))
        steps = np.linalg.solve(gram, pull[..., None])[..., 0] * self._axes
        handles = self._guess + (steps[:, ::2] + steps[:, 1::2])
        # A handle that points backwards or outgrows its span makes a spike.
        wild = (dot(handles, self._tangents) < self._shortest) | (np.abs(handles) > self._longest)
        return self._with(np.where(wild[:, :1] | wild[:, 1:], self._guess, handles))

    def _with(self, handles: Points) -> Points:
        cubics = self._straight.copy()
        cubics[:, 1:3] += handles
        return cubics
