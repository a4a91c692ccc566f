"""Continue: finding a row or ring in the last strokes drawn, and where the next would go."""

import cmath
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sketchkin.geometry import polyline
from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.bezier import Points
from sketchkin.geometry.drawing import Stroke

FEWEST = 3  # like units make a run
MAX_UNIT = 4  # strokes in one unit, such as a leaf and its vein
LOOKED_AT = 96  # strokes, back from the last
AHEAD = 3  # units are offered in a row
MAX_RING = 32  # a curve that would take more units to close is continued as a row is
SAMPLES = 32  # on a stroke

# How unlike a hand makes what it means to be alike. Empirical.
SHAPE_SLIP = 0.085  # the mean distance between two units, as a share of their size
INK_RATIO = 1.5
STEP_RATIO = 1.45
TURN_SLIP = np.radians(22)
STRAIGHT = np.radians(11)
SHARPEST = np.radians(100)
SHORTEST_STEP = 0.05  # of a unit's size; nearer than this, the strokes retrace each other


class Continuation(NamedTuple):
    # The run's first unit is the one to vary: it is learned once however far the run goes, and
    # variations of it do not drift as variations of variations would.
    unit: tuple[Stroke, ...]
    maps: list[Affine]  # from it to each that would follow
    so_far: int  # units


class _Unit(NamedTuple):
    points: Points  # around their centre
    centre: complex
    size: float
    ink: float


def continuation(strokes: Sequence[Stroke], page: Box) -> Continuation | None:
    """`strokes` are in the order they were drawn."""
    strokes = strokes[-LOOKED_AT:]
    lines = [_line(stroke) for stroke in strokes]
    for length in range(1, min(MAX_UNIT, len(strokes) // FEWEST) + 1):
        starts = range(len(lines) - length, -1, -length)
        units = [_unit(lines[start : start + length]) for start in starts][::-1]
        if found := _run(units):
            maps, count = _onward(*found, units, page), len(found[0])
            first = strokes[-length * count :][:length]
            return Continuation(tuple(first), maps, count) if maps else None
    return None


def _line(stroke: Stroke) -> Points:
    first = stroke.paths[0]
    tolerance = max(Box.around(first.anchors).size, stroke.style.width) / 100
    return polyline.resample(first.flatten(tolerance), SAMPLES)


def _unit(lines: Sequence[Points]) -> _Unit:
    points, inks = np.concatenate(lines), [polyline.length(line) for line in lines]
    centre = complex(points.mean())
    return _Unit(points - centre, centre, 2 * float(np.abs(points - centre).max()), sum(inks))


def _run(units: Sequence[_Unit]) -> tuple[Sequence[_Unit], bool] | None:
    """The longest even run that ends the list, and whether its units turn as it curves."""
    found = None
    for count in range(FEWEST, len(units) + 1):
        run = units[-count:]
        steps: Points = np.diff([unit.centre for unit in run])
        lengths, size = np.abs(steps), run[-1].size
        if not SHORTEST_STEP * size < lengths.min() or lengths.max() > STEP_RATIO * lengths.min():
            break
        turns = np.angle(steps[1:] / steps[:-1])
        if np.abs(turns - turns.mean()).max() > TURN_SLIP or abs(turns.mean()) > SHARPEST:
            break
        upright, turning = (
            max(_unlikeness(a, b, turn) for a, b in pairwise(run)) for turn in (0, turns.mean())
        )
        if min(upright, turning) > SHAPE_SLIP:
            break
        found = run, turning < upright
    return found


def _unlikeness(a: _Unit, b: _Unit, turn: float) -> float:
    """It does not matter where a stroke starts, or which way it runs."""
    if not a.ink / INK_RATIO < b.ink < a.ink * INK_RATIO:
        return np.inf
    distances = np.abs(a.points[:, None] * cmath.rect(1 / a.size, turn) - b.points / b.size)
    return float(max(distances.min(axis=0).mean(), distances.min(axis=1).mean()))


def _onward(run: Sequence[_Unit], turning: bool, drawn: Sequence[_Unit], page: Box) -> list[Affine]:
    centres = np.array([unit.centre for unit in run])
    steps, last = np.diff(centres), run[-1]
    turn = float(np.angle(steps[1:] / steps[:-1]).mean())
    onward = np.arange(1.0, AHEAD + 1)
    if abs(turn) * (len(run) - 2) < STRAIGHT:
        places, turns, covered = last.centre + steps.mean() * onward, 0 * onward, 0.0
    else:
        hub = _hub(centres)
        covered = float(np.angle((centres[1:] - hub) / (centres[:-1] - hub)).sum())
        each = covered / len(steps)
        # The rest of a ring is shared out evenly, so that it closes.
        rest = np.copysign(2 * np.pi, covered) - covered
        gaps = round(rest / each)
        closes = gaps + len(steps) <= MAX_RING
        turns = rest * np.arange(1, gaps) / max(gaps, 1) if closes else each * onward
        places = hub + (last.centre - hub) * np.exp(1j * turns)

    maps, pitch = [], float(np.abs(steps).mean())
    for place, angle in zip(places.tolist(), turns.tolist(), strict=True):
        taken = any(
            abs(unit.centre - place) < pitch / 2 and _unlikeness(last, unit, angle * turning) < 1
            for unit in drawn
        )
        if taken or not (
            page.left < place.real < page.right and page.top < place.imag < page.bottom
        ):
            break
        factor = cmath.rect(1, (covered + angle) * turning)
        maps.append(Affine.similarity(factor, place - run[0].centre * factor))
    return maps


def _hub(points: Points) -> complex:
    """The centre of the circle that fits the points best (Kåsa's method)."""
    table = np.column_stack([2 * points.real, 2 * points.imag, np.ones(len(points))])
    x, y, _ = np.linalg.lstsq(table, np.abs(points) ** 2)[0]
    return complex(x, y)
