"""Ink as the recognisers see it: of size one, evenly sampled, and rid of the pen's hooks."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
import shapely

from sketchkin.geometry import polyline
from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.bezier import Points, from_xy, unit, xy
from sketchkin.geometry.path import Path

Lines = Sequence[Points]

STEP = 1 / 48  # of the size; coarser than a hand's tremor, finer than a star's points
MAX_STEPS = 400
DOT_SIZE = 0.04  # a smaller stroke is a dot, whatever its form
BOUNCE = 0.05  # a dot this near to a stroke is the pen touching down twice
HOOK_STEPS = 3  # a pen flicks this far as it lands or lifts
HOOK_TURN = 1.3  # radians
_DOT = DOT_SIZE / 2 * np.exp(1j * np.linspace(0, 2 * np.pi, 9))


class Sketch:
    """Some strokes, moved and scaled into a box of size one around the origin."""

    def __init__(self, lines: Lines) -> None:
        box = Box.around(np.concatenate(lines))
        size = box.size or 1.0
        self.to_page = Affine.similarity(size, box.centre)
        scaled = [(line - box.centre) / size for line in lines]
        lengths = [polyline.length(line) for line in scaled]
        step = max(STEP, sum(lengths) / MAX_STEPS)
        self.strokes: list[Points] = []
        taps = []
        for line, length in zip(scaled, lengths, strict=True):
            if np.abs(line - line[0]).max() < DOT_SIZE:
                taps.append(line.mean())
            else:
                self.strokes.append(_unhooked(polyline.resample(line, int(length / step) + 3)))
        ink = np.concatenate([*self.strokes, []])
        self.dots: list[Points] = [
            tap + _DOT for tap in taps if np.abs(ink - tap).min(initial=1) > BOUNCE
        ]

    @classmethod
    def of(cls, paths: Sequence[Path]) -> Self:
        return cls(flattened(paths))

    @property
    def lines(self) -> list[Points]:
        """The strokes, and a small ring for each dot."""
        return self.strokes + self.dots

    @cached_property
    def points(self) -> Points:
        """The middle of each step of each line."""
        return np.concatenate([(line[1:] + line[:-1]) / 2 for line in self.lines])

    @cached_property
    def steps(self) -> Points:
        return np.concatenate([np.diff(line) for line in self.lines])

    @cached_property
    def directions(self) -> Points:
        return unit(self.steps)

    @cached_property
    def chain(self) -> Points:
        """The strokes as one line, joined by virtual strokes (Sun, Liang and Zhang).

        The paper joins them as they were drawn. Joining the nearest ends makes order and
        direction irrelevant.
        """
        chain, *rest = sorted(self.strokes or self.dots, key=len, reverse=True)
        while rest:
            ends = np.array([line[[0, -1]] for line in rest])
            gaps = np.abs(ends[:, :, None] - chain[[0, -1]])
            index, its_end, our_end = np.unravel_index(gaps.argmin(), gaps.shape)
            line = rest.pop(index)
            chain = np.append(chain if our_end else chain[::-1], line[::-1] if its_end else line)
        return chain

    @cached_property
    def hull(self) -> Points:
        """The corners of the convex hull."""
        hull = shapely.LineString(xy(np.concatenate(self.lines))).convex_hull
        return from_xy(shapely.get_coordinates(hull))[: -1 if hull.area else None]


def flattened(paths: Sequence[Path]) -> list[Points]:
    """The paths as polylines that are true to well within a step."""
    controls = [path.anchors + way for path in paths for way in (path.handles_in, path.handles_out)]
    size = Box.around(np.concatenate(controls)).size or 1.0
    return [path.flatten(size * STEP / 8) for path in paths]


def _unhooked(line: Points) -> Points:
    if len(line) < 5 * HOOK_STEPS:
        return line
    for _ in range(2):
        steps = np.diff(line[: 2 * HOOK_STEPS + 2])
        astray = np.abs(np.angle(steps[:HOOK_STEPS] * steps[HOOK_STEPS:].sum().conjugate()))
        line = line[np.flatnonzero(astray > HOOK_TURN).max(initial=-1) + 1 :][::-1]
    return line


def area(ring: Points) -> float:
    """The area that a line encloses once its ends are joined, whichever way it runs."""
    return (
        abs(float((ring[:-1].conj() * ring[1:]).imag.sum() + (ring[-1].conj() * ring[0]).imag)) / 2
    )


def corners_of(hull: Points, fewest: int, most: int) -> dict[int, Points]:
    """For each count, that many corners of a convex ring which keep nearly the most of its area."""
    if len(hull) <= most:
        hull = polyline.resample(np.append(hull, hull[0]), 4 * most + 1)[:-1]
    ring: list[complex] = hull.tolist()

    def ear(i: int) -> float:
        return abs(
            ((ring[i] - ring[i - 1]).conjugate() * (ring[(i + 1) % len(ring)] - ring[i])).imag
        )

    ears, found = [ear(i) for i in range(len(ring))], {}
    while len(ring) > fewest:
        least = ears.index(min(ears))
        del ring[least], ears[least]
        for i in (least - 1, least % len(ring)):
            ears[i] = ear(i)
        if len(ring) <= most:
            found[len(ring)] = np.array(ring)
    return found
