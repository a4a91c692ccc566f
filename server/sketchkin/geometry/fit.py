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

    t = even
    for _ in range(NEWTON_STEPS):
        cubics = _least_squares(points, t, span, heads, ends, tangents, lengths)
        velocity, miss = (
            bezier.derivative(cubics[span], t),
            points - bezier.evaluate(cubics[span], t),
        )
        t = np.clip(t + dot(miss, velocity) / (np.abs(velocity) ** 2 + tolerance**2), 0, 1)
    curve = bezier.evaluate(cubics[span], t)
    error = np.abs(points - curve)
    # A loop or spike between two samples is near neither of them.
    between = bezier.evaluate(cubics[span[1:]], (t[1:] + t[:-1]) / 2)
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


def _least_squares(
    points: Points,
    t: Floats,
    span: Ints,
    heads: Ints,
    ends: Points,
    tangents: Points,
    lengths: Floats,
) -> Points:
    """The best handles for these parameters: along a tangent where there is one, else free."""
    weights = bezier.bernstein(t)
    chord = ends[:, 1] - ends[:, 0]
    free = tangents == 0
    guess = np.where(free, chord[:, None] * [1, -1], tangents * np.abs(chord)[:, None]) / 3
    base = np.concatenate([ends[:, :1], ends + guess, ends[:, 1:]], axis=1)
    miss = points - np.einsum("ij,ij->i", base[span], weights)

    # Two directions a handle: x and y if it is free, else its tangent and nothing.
    axes = np.stack([np.where(free, 1, tangents), 1j * free], axis=2).reshape(-1, 4)
    inner = weights[:, 1:3]
    overlap = (
        np.add.reduceat(inner[:, :, None] * inner[:, None, :], heads).repeat(2, 1).repeat(2, 2)
    )
    gram = overlap * dot(axes[:, :, None], axes[:, None, :]) + 1e-4 * np.eye(4)
    pull = dot(axes, np.add.reduceat(inner * miss[:, None], heads).repeat(2, 1))
    amounts = np.linalg.solve(gram, pull[..., None])[..., 0]
    handles = guess + (amounts * axes).reshape(-1, 2, 2).sum(axis=2)

    # A handle that points backwards or outgrows its span makes a spike.
    backwards = ~free & (dot(handles, tangents) < 1e-3 * lengths[:, None])
    wild = (backwards | (np.abs(handles) > 1.5 * lengths[:, None])).any(axis=1, keepdims=True)
    return np.concatenate([ends[:, :1], ends + np.where(wild, guess, handles), ends[:, 1:]], axis=1)
