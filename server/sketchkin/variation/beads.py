"""The example's ink as beads: its anchors, with extra points strung between them.

Beads are what the engine measures and moves. Only anchored beads are written out again, with their
handles, so a variation keeps the curves and the detail of the user's own ink.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Bools, Floats, Ints, Points
from sketchkin.geometry.bundle import is_straight
from sketchkin.geometry.fit import Ink, fit_paths
from sketchkin.geometry.path import Path
from sketchkin.geometry.polyline import arc_lengths, length
from sketchkin.variation.example import SPECK

SPACING = 2.2  # the most that beads lie apart
MIN_BEADS = 8  # even a small eye needs enough beads to have a shape
CROWDED = 0.7  # raw pointer samples closer than this are refitted, within...
REFIT_TOLERANCE = 0.08  # ...less than a pixel at any size that a screen shows whole
IN_LINE = 0.99  # the cosine between two handles that make no corner


class Beads(Struct, frozen=True, eq=False, dict=True):
    """All paths end to end. A closed path repeats its first bead."""

    nodes: Points  # (beads, 3): the point, then the handles in and out where it is anchored
    pressure: Floats  # NaN on paths of constant width
    anchored: Bools
    starts: Ints  # each path's first bead, then the number of beads
    closed: Bools

    @cached_property
    def points(self) -> Points:
        return np.ascontiguousarray(self.nodes[:, 0])

    @cached_property
    def spans(self) -> list[slice]:
        return [slice(*ends) for ends in pairwise(self.starts.tolist())]

    @cached_property
    def lines(self) -> list[Points]:
        return [self.points[span] for span in self.spans]

    @cached_property
    def path_of(self) -> Ints:
        return bezier.ragged_range(np.diff(self.starts))[0]

    @cached_property
    def along(self) -> Floats:
        """Each bead's distance from the start of its path."""
        return np.concatenate([arc_lengths(line) for line in self.lines])

    @cached_property
    def lengths(self) -> Floats:
        return self.along[self.starts[1:] - 1]

    @cached_property
    def links(self) -> Ints:
        """The beads that have a next one on the same path."""
        return np.flatnonzero(np.diff(self.path_of) == 0)

    @cached_property
    def shares(self) -> Floats:
        """The length of ink that each bead stands for. A dot counts as one spacing."""
        halves = np.abs(np.diff(self.points))[self.links] / 2
        count = len(self.points)
        shares = np.bincount(self.links, halves, count) + np.bincount(self.links + 1, halves, count)
        return np.where(np.diff(self.starts)[self.path_of] == 1, SPACING, shares)

    @cached_property
    def smooth(self) -> Ints:
        """Where handles run in line: the bead with the one in, and the bead with the one out."""
        onward = np.arange(len(self.nodes))
        onward[self.starts[1:][self.closed] - 1] = self.starts[:-1][self.closed]
        found = np.flatnonzero(in_line(self.nodes[:, 1], self.nodes[onward, 2]))
        return np.stack([found, onward[found]])

    def of(self, paths: Iterable[int]) -> Ints:
        return np.concatenate([np.arange(self.starts[p], self.starts[p + 1]) for p in paths])

    def apart(self, first: Ints, second: Ints) -> Floats:
        """How far the pen travelled between beads; infinite between two paths."""
        path = self.path_of[first]
        direct = np.abs(self.along[first] - self.along[second])
        shortest = np.where(
            self.closed[path], np.minimum(direct, self.lengths[path] - direct), direct
        )
        return np.where(path == self.path_of[second], shortest, np.inf)


class Thread(NamedTuple):
    """A path, and the places on it that get a bead."""

    path: Path
    places: Floats
    points: Points


def in_line(handles_in: Points, handles_out: Points) -> Bools:
    return bezier.dot(bezier.unit(handles_in), bezier.unit(handles_out)) < -IN_LINE


def iron(nodes: Points, arriving: Ints, leaving: Ints) -> None:
    """Put the handles in of some nodes in line with the handles out of others."""
    tangent = bezier.unit(bezier.unit(nodes[leaving, 2]) - bezier.unit(nodes[arriving, 1]))
    nodes[arriving, 1] = -np.abs(nodes[arriving, 1]) * tangent
    nodes[leaving, 2] = np.abs(nodes[leaving, 2]) * tangent


def tidied(paths: Sequence[Path]) -> list[Path]:
    """The same ink with no repeated points, and with raw pointer samples fitted."""
    paths = [_without_repeats(path) for path in paths]
    crowded = [i for i, path in enumerate(paths) if _is_crowded(path)]
    inks = [Ink(paths[i].anchors, paths[i].closed, paths[i].pressure, 1.0) for i in crowded]
    for i, fitted in zip(crowded, fit_paths(inks, REFIT_TOLERANCE), strict=True):
        paths[i] = fitted
    return paths


def string(threads: Sequence[Thread], anchor: Iterable[int] = ()) -> Beads:
    """Beads for the threads. Those in `anchor` become anchors too, with no change of shape."""
    starts = np.cumsum([0, *(len(t.places) for t in threads)])
    anchored = np.concatenate([t.places % 1 == 0 for t in threads])
    anchored[list(anchor)] = True
    nodes = np.zeros((starts[-1], 3), dtype=np.complex128)
    pressure = np.full(starts[-1], np.nan)
    for (path, places, points), start in zip(threads, starts, strict=False):
        span = slice(start, start + len(places))
        nodes[span, 0] = points
        if path.pressure is not None:
            pressure[span] = path.pressure_at(places)
        kept = np.flatnonzero(anchored[span])
        index = places[kept[:-1]].astype(np.intp)
        cubics = path.cubics[index]
        pieces = bezier.section(cubics, places[kept[:-1]] - index, places[kept[1:]] - index)
        curved = ~is_straight(cubics)
        nodes[start + kept[:-1], 2] = (pieces[:, 1] - pieces[:, 0]) * curved
        nodes[start + kept[1:], 1] = (pieces[:, 2] - pieces[:, 3]) * curved
    return Beads(nodes, pressure, anchored, starts, np.array([t.path.closed for t in threads]))


def _is_crowded(path: Path) -> bool:
    is_polyline = not path.handles_in.any() and not path.handles_out.any()
    return is_polyline and path.span > MIN_BEADS and length(path.anchors) < CROWDED * path.span


def _without_repeats(path: Path) -> Path:
    """The path less its cubics of no length, and closed if it ends exactly where it began."""
    cubics = path.cubics
    reach = np.abs(np.diff(cubics)).sum(axis=1)
    if reach.sum() < SPECK:
        return Path.from_corners(path.anchors[:1], pressure=path.pressure_at(np.zeros(1)))
    kept = np.flatnonzero(reach > 1e-6 * reach.sum())
    closed = path.closed or abs(cubics[0, 0] - cubics[-1, 3]) < 1e-6
    return Path.from_cubics(
        cubics[kept], closed, path.pressure_at(np.append(kept, path.span) + 0.0)
    )


def thread(path: Path) -> Thread:
    if not path.span:
        return Thread(path, np.zeros(1), path.anchors)
    cubics = path.cubics
    reach = np.abs(np.diff(cubics)).sum(axis=1)
    counts = np.ceil(reach / min(SPACING, reach.sum() / MIN_BEADS)).astype(np.intp)
    index, step = bezier.ragged_range(counts)
    t = step / counts[index]
    # A line with no handles is run at uneven speed; this inverts its 3t² − 2t³.
    even = np.where(step == 0, 0, 0.5 - np.sin(np.arcsin(1 - 2 * t) / 3))
    places = np.append(index + np.where(is_straight(cubics)[index], even, t), path.span)
    return Thread(path, places, path.points_at(places))
