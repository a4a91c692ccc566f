"""A symbol's clean form: its mean parts, with every rule made exact."""

from collections.abc import Sequence

import numpy as np

from sketchkin.geometry.bezier import Points, unit
from sketchkin.geometry.path import Path
from sketchkin.recognition.constraints import (
    ADJACENT,
    ENDS,
    INCIDENT,
    PARALLEL,
    PERPENDICULAR,
    is_round,
)
from sketchkin.recognition.forms.curved import CIRCLE, coil, placed
from sketchkin.recognition.forms.form import levelled
from sketchkin.recognition.grammar import Grammar
from sketchkin.recognition.primitives import Primitives, unit_arc

FIRMNESS = 1000.0  # of a rule, beside a part's wish to stay where it is
GIVE = 0.3  # rules that would move a part further than this contradict each other


def clean_parts(grammar: Grammar) -> Primitives:
    """Least squares in each part's middle and heading, in which all the rules are linear."""
    parts, count = grammar.parts, len(grammar.parts.middle)
    parts = parts._replace(
        sweep=np.where(is_round(parts), np.sign(parts.sweep) * 2 * np.pi, parts.sweep)
    )
    touching = _touching(grammar, parts)
    # Each row r stands for the equation Re(r · unknowns) = 0.
    rows = [*touching, *(1j * row for row in touching)]
    headings = np.eye(2 * count)[count:]
    rows += [1j * np.conj(axis) * headings[part] for part, axis in _axes(grammar).items()]

    start = np.append(parts.middle, parts.heading)
    equations = np.reshape(rows, (-1, 2 * count)).astype(np.complex128).conj().view(np.float64)
    stay = np.repeat([1, 1 / 12], 2 * count)  # how far a part's points move with each unknown
    normal = np.diag(stay) + FIRMNESS**2 * equations.T @ equations
    solved = np.linalg.solve(normal, stay * start.view(np.float64)).view(np.complex128)
    clean = Primitives(solved[:count], solved[count:], parts.sweep)
    return clean if np.abs(clean.points_at(ENDS) - parts.points_at(ENDS)).max() < GIVE else parts


def _touching(grammar: Grammar, parts: Primitives) -> list[Points]:
    """For each pair of points that should be one, their difference in terms of the unknowns."""
    count, ends, rows = len(parts.middle), parts.points_at(ENDS), []
    for kind, a, b in zip(grammar.kinds, grammar.first, grammar.second, strict=True):
        if kind in (ADJACENT, INCIDENT):
            other = parts.taken(np.array([b]))
            places = ENDS if kind == ADJACENT else other.places_of(ends[[a]])[0].clip(-0.5, 0.5)
            gaps = np.abs(ends[a, :, None] - other.points_at(places))
            end, place = np.unravel_index(gaps.argmin(), gaps.shape)
            offsets = unit_arc(parts.sweep[[a, b]], np.array([ENDS[end], places[place]]))
            row = np.zeros(2 * count, np.complex128)
            row[[a, b, count + a, count + b]] = 1, -1, offsets[0], -offsets[1]
            rows.append(row)
    return rows


def _axes(grammar: Grammar) -> dict[int, complex]:
    """A direction for each segment that is parallel or square to others, level or upright."""
    parts = grammar.parts
    family = np.arange(len(parts.middle))
    for kind, a, b in zip(grammar.kinds, grammar.first, grammar.second, strict=True):
        if kind in (PARALLEL, PERPENDICULAR):
            family[family == family[b]] = family[a]
    axes = {}
    for part in np.flatnonzero(parts.straight).tolist():
        members = family == family[part]
        shared = parts.length[members] @ unit(parts.heading[members]) ** 4
        own = unit(parts.heading[part])
        direction = own * np.exp(0.25j * np.angle(shared / own**4))
        axis = levelled(direction)
        if members.sum() > 1 or abs(axis - direction) > 1e-9:
            axes[part] = axis
    return axes


def part_paths(parts: Primitives) -> list[Path]:
    """One path for each part."""
    paths = []
    rows = zip(*parts, parts.straight, is_round(parts), strict=True)
    for middle, heading, sweep, straight, whole in rows:
        spoke = heading / (1j * sweep)
        if straight:
            paths.append(Path.from_corners(middle + heading * ENDS))
        elif whole:
            paths.append(placed(CIRCLE, middle - spoke, abs(spoke), 1j * abs(spoke)))
        else:
            start, stop = np.angle(spoke) + sweep * ENDS
            paths.append(coil(middle - spoke, start, stop, np.array([0, abs(spoke)])))
    return paths


def joined(paths: Sequence[Path], gap: float) -> list[Path]:
    """Run paths that meet end to end into one, and close those that come back to their start."""
    done = [path for path in paths if path.closed]
    runs = [path.cubics for path in paths if not path.closed]
    while runs:
        run = runs.pop(0)
        for _ in range(2):
            while abs(run[-1, 3] - run[0, 0]) > gap and (found := _onward(run[-1, 3], runs, gap)):
                run = np.concatenate([run, found[1]])
                del runs[found[0]]
            run = run[::-1, ::-1]
        done.append(Path.from_cubics(run, closed=bool(abs(run[-1, 3] - run[0, 0]) <= gap)))
    return done


def _onward(point: complex, runs: list[Points], gap: float) -> tuple[int, Points] | None:
    ways = ((i, way) for i, run in enumerate(runs) for way in (run, run[::-1, ::-1]))
    return next(((i, way) for i, way in ways if abs(way[0, 0] - point) <= gap), None)
