"""Many paths in one array, so that work on thousands of them costs a few NumPy calls."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from sketchkin.errors import InputError
from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Bools, Floats, Ints, Points
from sketchkin.geometry.drawing import Stroke
from sketchkin.geometry.path import Path

MAX_FLAT_POINTS = 20_000_000  # about 4 GB while they are worked on


def lines(starts: Points, stops: Points) -> Points:
    """Straight cubics between the points."""
    return np.stack([starts, starts, stops, stops], axis=1)


def is_straight(cubics: Points) -> Bools:
    """Which cubics have no handles, and so are stored and written as lines."""
    return np.asarray((cubics[:, 0] == cubics[:, 1]) & (cubics[:, 2] == cubics[:, 3]))


def run_ends(counts: Ints) -> tuple[Ints, Ints]:
    """For runs of the given lengths laid end to end: the index of each first and last item."""
    stops = np.cumsum(counts)
    return stops - counts, stops - 1


def run_counts(starts: Bools) -> Ints:
    """The length of each run, given which items start one."""
    return np.diff(np.flatnonzero(starts), append=len(starts))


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

    def segments(self) -> Ints:
        """The first point of each segment."""
        return np.delete(np.arange(len(self.points)), run_ends(self.counts)[1])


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
    def of_strokes(cls, strokes: Sequence[Stroke]) -> tuple[Self, Ints]:
        """All the strokes' paths, and the stroke that each is of."""
        sizes = np.array([len(stroke.paths) for stroke in strokes], dtype=np.intp)
        paths = [path for stroke in strokes for path in stroke.paths]
        return cls.of(paths), bezier.ragged_range(sizes)[0]

    @classmethod
    def of_lines(cls, starts: Points, stops: Points) -> Self:
        """A path for each straight line, or a dot where it has no length."""
        return cls(lines(starts, stops), np.ones(len(starts), np.intp), np.zeros(len(starts), bool))

    @classmethod
    def of_polylines(cls, points: Points, counts: Ints, closed: Bools) -> Self:
        """From polylines of two points or more, of which a closed one repeats its first."""
        first, last = run_ends(counts)
        return cls(lines(np.delete(points, last), np.delete(points, first)), counts - 1, closed)

    @classmethod
    def joined(cls, bundles: Sequence[Bundle]) -> Self:
        """The paths of all the bundles, in order."""
        return cls(*map(np.concatenate, zip(*(bundles or [cls.of([])]), strict=True)))

    @property
    def ends(self) -> Points:
        """The (n, 2) first and last points of the paths."""
        first, last = run_ends(self.counts)
        return np.stack([self.cubics[first, 0], self.cubics[last, 3]], axis=1)

    @property
    def owner(self) -> Ints:
        """The path that each cubic belongs to."""
        return np.repeat(np.arange(len(self.counts)), self.counts)

    def take(self, chosen: Ints | Bools, backwards: Bools | None = None) -> Bundle:
        """The chosen paths in that order, reversing those of them that are marked."""
        counts = self.counts[chosen]
        path, step = bezier.ragged_range(counts)
        flipped = np.zeros(len(path), bool) if backwards is None else backwards[path]
        first, last = (rows[chosen][path] for rows in run_ends(self.counts))
        cubics = self.cubics[np.where(flipped, last - step, first + step)]
        cubics[flipped] = cubics[flipped, ::-1]
        return Bundle(cubics, counts, self.closed[chosen])

    def shut(self, chosen: Bools) -> Bundle:
        """Close the chosen paths, with a straight line where their ends do not meet."""
        start, end = self.ends.T
        gap = chosen & (start != end)
        links = lines(end[gap], start[gap])
        cubics = np.insert(self.cubics, np.cumsum(self.counts)[gap], links, axis=0)
        return Bundle(cubics, self.counts + gap, self.closed | chosen)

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
        if steps.sum() > MAX_FLAT_POINTS:
            raise InputError("There are too many long curves to work on at once. Use fewer.")
        first, last = run_ends(self.counts)
        samples = steps.copy()
        samples[last] += 1
        cubic, step = bezier.ragged_range(samples)
        t = step / steps[cubic]
        points = bezier.evaluate(self.cubics[cubic], t)
        return Flat(points, np.add.reduceat(samples, first), cubic, t)

    def lengths(self, tolerance: float) -> Floats:
        flat = self.flatten(tolerance)
        first = flat.segments()
        steps = np.abs(flat.points[first + 1] - flat.points[first])
        return np.asarray(np.add.reduceat(steps, run_ends(flat.counts - 1)[0]))

    def boxes(self) -> Floats:
        """Each path's left, top, right and bottom, around its control points."""
        first = 4 * run_ends(self.counts)[0]
        x, y = self.cubics.real.ravel(), self.cubics.imag.ravel()
        sides = [pick.reduceat(v, first) for pick in (np.minimum, np.maximum) for v in (x, y)]
        return np.stack(sides, axis=1)

    def breadths(self) -> Floats:
        """How far each path's control points stray from one straight line: 0 if it has no area."""
        first, owner = run_ends(self.counts)[0], self.owner
        offsets = self.cubics - self.cubics[first, :1][owner]
        # Squaring makes opposite directions agree, so the sum points along the longest axis.
        axis = bezier.unit(np.sqrt(np.add.reduceat((offsets**2).sum(axis=1), first)))
        across = np.abs((offsets * np.where(axis == 0, 1, axis).conj()[owner, None]).imag)
        return np.asarray(np.maximum.reduceat(across.ravel(), 4 * first))
