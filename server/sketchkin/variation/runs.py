"""Runs: a unit that repeats within one stroke, such as a star's points or a wave's crests."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks

from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Floats, Ints, Points, unit
from sketchkin.geometry.polyline import resample
from sketchkin.variation.beads import Beads

STEP = 0.5  # of the even sampling on which turning is measured
BLUR = 1.1  # irons out a hand's tremor, and leaves the smallest unit
SHORTEST_UNIT = 7.0
MOST_CUTS = 240  # only the sharpest turns of a long scribble are tried
LOOKAHEAD = 9  # the most turns that one unit spans
OUTLINE_POINTS = 12
FEWEST_UNITS = 3
LOOP = 1.45 * np.pi
BACK_TURN = 0.8
SMALLEST_RUN = 18.0  # across; anything smaller is a scribbled dot
DEEP = 0.125  # three units repeat only if on average each stands this far off its chord...
EVEN = 0.28  # ...and the logs of their lengths differ by less than this
SHALLOWEST = 0.1  # a unit stands off its chord by at least this share of its length
# Two neighbours are alike while these, in quadrature, stay under 1.
SHAPE_SCALE = 0.16  # between their outlines, over their length
LENGTH_SCALE = 1.15  # log of their lengths' ratio
TURN_SCALE = 3.4  # between their chords' directions


class Run(NamedTuple):
    path: int
    cuts: tuple[int, ...]  # the beads between its units, both ends included
    is_ring: bool
    pin: float | None = None  # of a ring that is all of a closed path: the place that stays put

    def centres(self, points: Points) -> Points:
        return np.array([points[first : last + 1].mean() for first, last in pairwise(self.cuts)])


def find_runs(beads: Beads) -> list[Run]:
    runs = []
    for path, span in enumerate(beads.spans):
        if beads.lengths[path] < FEWEST_UNITS * SHORTEST_UNIT:
            continue
        line, along = beads.points[span], beads.along[span]
        for cuts in _repeats(line, along):
            ways = line[cuts], line[(cuts[:-1] + cuts[1:]) // 2]  # loops may all start at one hub
            lap = max(np.abs(np.diff(way)).sum() for way in ways)
            is_ring = abs(line[cuts[0]] - line[cuts[-1]]) < lap / 4
            is_ring &= along[cuts[-1]] - along[cuts[0]] > 0.85 * along[-1]
            if _is_convincing(line, along, cuts, is_ring):
                runs.append(Run(path, tuple((span.start + cuts).tolist()), bool(is_ring)))
    return runs


def _is_convincing(line: Points, along: Floats, cuts: Ints, is_ring: bool) -> bool:
    """A few bulges in an outline are more often a fish or a face than a repeat."""
    if Box.around(line[cuts[0] : cuts[-1] + 1]).size < SMALLEST_RUN:
        return False
    ink = np.diff(along[cuts])
    outlines = _outlines(line, along, along[cuts[:-1]], ink)
    bulges = _heights(outlines).mean(axis=-1)
    shallowest = (bulges * np.sign(bulges.sum())).min()
    misfit = np.sqrt(_compare(outlines[:-1], outlines[1:])[0].clip(0)).mean()
    if len(ink) == FEWEST_UNITS:
        is_even = np.abs(np.diff(np.log(ink))).mean() < EVEN
        return bool(not is_ring and is_even and (shallowest > DEEP or misfit < SHAPE_SCALE / 4))
    return bool(shallowest > 0 and misfit < SHAPE_SCALE / 2)


def _outlines(line: Points, along: Floats, start: Floats, ink: Floats) -> Points:
    """Pieces of the line as a few points each, centred and scaled to a length of 1."""
    places = start[..., None] + ink[..., None] * np.linspace(0, 1, OUTLINE_POINTS)
    outlines = np.interp(places, along, line) / ink[..., None]
    return np.asarray(outlines - outlines.mean(axis=-1, keepdims=True))


def _heights(outlines: Points) -> Floats:
    """How far each point stands off its outline's chord."""
    offsets = outlines - outlines[..., :1]
    return (offsets * unit(offsets[..., -1:]).conj()).imag


def _compare(a: Points, b: Points) -> tuple[Floats, Floats]:
    """The mean squared gap between outlines once turned to fit, and that turn."""
    overlap = (a.conj() * b).mean(axis=-1)
    return a.var(axis=-1) + b.var(axis=-1) - 2 * np.abs(overlap), np.angle(overlap)


def _repeats(line: Points, along: Floats) -> list[Ints]:
    """The best chain of like units, then the best in what it leaves, and so on."""
    even = resample(line, int(along[-1] / STEP) + 2)
    distance = np.linspace(0, along[-1], len(even) - 1)
    heading = np.unwrap(np.angle(np.diff(gaussian_filter1d(even, BLUR / STEP, mode="nearest"))))
    turning = np.gradient(gaussian_filter1d(heading, BLUR / STEP, mode="nearest"))
    peaks, found = find_peaks(np.abs(turning), prominence=0.012, distance=2 * BLUR / STEP)
    peaks = peaks[np.argsort(-found["prominences"])[:MOST_CUTS]]
    nearest = np.rint(np.interp(distance[peaks], along, np.arange(len(line)))).astype(np.intp)
    cuts = np.union1d(nearest, [0, len(line) - 1])

    worth, joint = _score_units(line, along, cuts, np.interp(along[cuts], distance, heading))
    chains = []
    while len(chain := _best_chain(worth, joint)) > FEWEST_UNITS:
        chains.append(cuts[chain])
        first = np.arange(len(cuts))[:, None]
        worth[(first < chain[-1]) & (first + 1 + np.arange(LOOKAHEAD) > chain[0])] = -np.inf
    return chains


def _score_units(line: Points, along: Floats, cuts: Ints, heading: Floats) -> tuple[Floats, Floats]:
    """What each unit (cut, reach) is worth, and each pair of neighbours (cut, reach, reach)."""
    first = np.arange(len(cuts))[:, None]
    last = np.minimum(first + 1 + np.arange(LOOKAHEAD), len(cuts) - 1)
    start, ink = along[cuts][first], np.maximum(along[cuts][last] - along[cuts][first], 1e-9)
    outline = _outlines(line, along, start, ink)
    heights = _heights(outline)
    depth, bulge = np.abs(heights).max(axis=-1), heights.mean(axis=-1)
    is_loop = np.abs(heading[last] - heading[first]) > LOOP

    misfit, turn = _compare(outline[:, :, None], outline[last])
    unlike = (
        misfit / SHAPE_SCALE**2
        + (np.log(ink[..., None] / ink[last]) / LENGTH_SCALE) ** 2
        + (turn / TURN_SCALE) ** 2
    )
    is_pair = (unlike < 1) & (is_loop[..., None] | (_back_turn(outline, last) > BACK_TURN))
    is_pair &= is_loop[..., None] | (bulge[..., None] * bulge[last] > 0)
    is_unit = (ink > SHORTEST_UNIT) & (depth > SHALLOWEST) & (first + np.arange(LOOKAHEAD) < last)
    # The root makes many short units worth more than the same ink in a few long ones.
    worth = np.where(is_unit, np.sqrt(ink) * (0.35 + 3.5 * np.abs(bulge)), -np.inf)
    return worth, np.where(is_pair, -0.75 * unlike * np.sqrt(ink)[..., None], -np.inf)


def _back_turn(outline: Points, last: Ints) -> Floats:
    """How far the pen turns against its main way, from the middle of a unit to that of the next.

    Between two petals it turns back. Round a box or an oval it does not.
    """
    steps = np.diff(outline, axis=-1)
    half = OUTLINE_POINTS // 2
    turns = np.angle(steps[..., 1:] * steps[..., :-1].conj())
    kink = np.angle(steps[last][..., 0] * steps[..., -1:].conj())
    left, right = (
        np.maximum(side * turns[..., half - 2 :], 0).sum(axis=-1)[..., None]
        + np.maximum(side * kink, 0)
        + np.maximum(side * turns[..., :half], 0).sum(axis=-1)[last]
        for side in (1, -1)
    )
    return np.asarray(np.minimum(left, right))


def _best_chain(worth: Floats, joint: Floats) -> list[int]:
    """The cuts of the chain of three units or more that is worth most, by dynamic programming."""
    count = len(worth)
    # best[k]: the worth of a chain that begins with this unit and has at least k + 1 units.
    best = np.full((FEWEST_UNITS, count + LOOKAHEAD + 1, LOOKAHEAD), -np.inf)
    onward = np.full((FEWEST_UNITS, count, LOOKAHEAD), -1)
    needed = np.maximum(np.arange(FEWEST_UNITS) - 1, 0)
    for cut in reversed(range(count)):
        rest = best[needed, cut + 1 : cut + 1 + LOOKAHEAD] + joint[cut]
        gain, onward[:, cut] = rest.max(axis=-1), rest.argmax(axis=-1)
        onward[0, cut, gain[0] < 0] = -1
        gain[0] = np.maximum(gain[0], 0)
        best[:, cut] = worth[cut] + gain
    if not np.isfinite(best[-1].max()):
        return []
    cut, reach = divmod(int(best[-1].argmax()), LOOKAHEAD)
    chain, level = [cut], FEWEST_UNITS - 1
    while reach >= 0:
        cut, reach, level = cut + 1 + reach, int(onward[level, cut, reach]), max(level - 1, 0)
        chain.append(cut)
    return chain
