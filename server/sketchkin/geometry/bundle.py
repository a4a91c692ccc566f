"""Many paths in one array, so that work on thousands of them costs a few NumPy calls."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Bools, Floats, Ints, Points
from sketchkin.geometry.path import Path


def is_straight(cubics: Points) -> Bools:
    """Which cubics have no handles, and so are stored and written as lines."""
    return np.asarray((cubics[:, 0] == cubics[:, 1]) & (cubics[:, 2] == cubics[:, 3]))


def run_ends(counts: Ints) -> tuple[Ints, Ints]:
    """For runs of the given lengths laid end to end: the index of each first and last item."""
    stops = np.cumsum(counts)
    return stops - counts, stops - 1


def anchor_pairs(paths: Sequence[Path]) -> tuple[Ints, Ints, Ints]:
    """Each cubic's two anchors among all the paths' anchors, and the cubics in each path."""
    anchors = np.array([len(path.anchors) for path in paths], dtype=np.intp)
    counts = np.maximum(np.array([path.span for path in paths], dtype=np.intp), 1)
    owner, index = bezier.ragged_range(counts)
    first = run_ends(anchors)[0][owner]
    return first + index, first + (index + 1) % anchors[owner], counts


class Flat(NamedTuple):
    """Polylines laid end to end. A closed one repeats its first point."""

    points: Points
    counts: Ints  # of points in each polyline
    cubic: Ints  # the row of the bundle that each point lies on
    t: Floats


class Bundle(NamedTuple):
    """Paths as rows of cubics. A dot is one cubic of no length."""

    cubics: Points
    counts: Ints  # of cubics in each path
    closed: Bools

    @classmethod
    def of(cls, paths: Sequence[Path]) -> Self:
        start, end, counts = anchor_pairs(paths)
        nothing = np.empty(0, np.complex128)
        anchors = np.concatenate([nothing, *(path.anchors for path in paths)])
        leaving = np.concatenate([nothing, *(path.handles_out for path in paths)])[start]
        arriving = np.concatenate([nothing, *(path.handles_in for path in paths)])[end]
        a, b = anchors[start], anchors[end]
        closed = np.array([path.closed for path in paths], dtype=bool)
        return cls(np.stack([a, a + leaving, b + arriving, b], axis=1), counts, closed)

    @classmethod
    def of_polylines(cls, points: Points, counts: Ints, closed: Bools) -> Self:
        """From polylines of two points or more, of which a closed one repeats its first."""
        first, last = run_ends(counts)
        a, b = np.delete(points, last), np.delete(points, first)
        return cls(np.stack([a, a, b, b], axis=1), counts - 1, closed)

    @property
    def owner(self) -> Ints:
        """The path that each cubic belongs to."""
        return np.repeat(np.arange(len(self.counts)), self.counts)

    def paths(self) -> list[Path]:
        first, last = run_ends(self.counts)
        a, b, c, d = self.cubics.T
        dots = (self.counts == 1) & (self.cubics[first] == a[first, None]).all(axis=1)
        closed = self.closed & ~dots
        anchors, leaving = np.insert(a, last + 1, d[last]), np.insert(b - a, last + 1, 0)
        arriving = np.insert(c - d, first, np.where(closed, (c - d)[last], 0))
        starts = first + np.arange(len(first))
        stops = starts + self.counts + ~(closed | dots)
        return [
            Path(anchors[start:stop], arriving[start:stop], leaving[start:stop], shut)
            for start, stop, shut in zip(starts, stops, closed.tolist(), strict=True)
        ]

    def flatten(self, tolerance: float) -> Flat:
        """Polylines within `tolerance` of the paths."""
        steps = np.where(is_straight(self.cubics), 1, bezier.steps_within(self.cubics, tolerance))
        first, last = run_ends(self.counts)
        samples = steps.copy()
        samples[last] += 1
        cubic, step = bezier.ragged_range(samples)
        t = step / steps[cubic]
        points = bezier.evaluate(self.cubics[cubic], t)
        return Flat(points, np.add.reduceat(samples, first), cubic, t)
