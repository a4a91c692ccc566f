"""The web: the pairs of beads, and of straight lines, that hold a drawing together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial import Delaunay

from sketchkin.geometry.bezier import Floats, Ints, xy
from sketchkin.recognition.relations import find_relations
from sketchkin.variation.beads import SPACING, Beads, Thread
from sketchkin.variation.contacts import Contacts
from sketchkin.variation.moves import Move

# An edge of ink has stiffness 1 / length; the others are set against that.
JOIN_STIFFNESS = 4.0
CROSSING_STIFFNESS = 0.15  # crossing strokes may slide along each other a little
POST_GAP = 2 * SPACING  # neighbours are tied by springs between posts this far apart
DRAG = 4.0  # a stroke drags its neighbour along over this many times the gap between them
NARROWEST = 0.6  # ink this close is one line drawn twice, and moves as one
UPRIGHT = np.radians(7)  # a wall or floor this near plumb or level was meant to be
SHORTEST_WALL = 18.0


class Web(NamedTuple):
    edges: Ints  # (n, 2) beads: the links of ink, then joins, crossings and springs
    stiffness: Floats
    joins: int  # how many edges are joins; they follow the links
    springs: int  # how many are springs; they come last
    walls: Ints  # (n, 2): the ends of straight moves that should stay plumb or level
    alignments: Ints  # (n, 4): the ends of two straight lines, parallel or at right angles


def weave(
    beads: Beads, threads: Sequence[Thread], moves: Sequence[Move], contacts: Contacts
) -> Web:
    points = beads.points
    links = np.stack([beads.links, beads.links + 1], axis=1)
    springs = _neighbours(beads)
    joins = np.concatenate([contacts.joins, contacts.rests])
    gaps = np.maximum(np.abs(np.diff(points[springs])[:, 0]), NARROWEST)
    stiffness = np.concatenate(
        [
            1 / np.maximum(np.abs(np.diff(points))[beads.links], 0.05),
            np.full(len(joins), JOIN_STIFFNESS),
            np.full(len(contacts.crossings), CROSSING_STIFFNESS),
            POST_GAP / 2 / (DRAG * gaps) ** 2,
        ]
    )
    edges = np.concatenate([links, joins, contacts.crossings, springs])
    lines = np.array([(m.first, m.last) for m in moves if m.straight], dtype=np.intp).reshape(-1, 2)
    chords = np.diff(points[lines])[:, 0]
    is_wall = (np.abs(np.angle(chords**4)) < 4 * UPRIGHT) & (np.abs(chords) > SHORTEST_WALL)
    aligned = _alignments(beads, threads)
    return Web(edges, stiffness, len(joins), len(springs), lines[is_wall], aligned)


def _neighbours(beads: Beads) -> Ints:
    """Delaunay edges between posts, where they cross open paper."""
    stretch = beads.path_of * 10_000 + beads.along // POST_GAP
    posts = np.union1d(np.unique(stretch, return_index=True)[1], beads.starts[1:] - 1)
    # Far corners keep the triangulation sound when all the ink lies on one line.
    frame = 1_000 * np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
    triangles = Delaunay(xy(np.append(beads.points[posts], frame))).simplices
    pairs = np.unique(np.sort(triangles[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2)), axis=0)
    first, second = posts[pairs[pairs[:, 1] < len(posts)]].T
    across = (
        beads.apart(first, second)
        > 2 * np.abs(beads.points[first] - beads.points[second]) + POST_GAP
    )
    return np.stack([first[across], second[across]], axis=1)


def _alignments(beads: Beads, threads: Sequence[Thread]) -> Ints:
    ends = [
        beads.starts[piece.path] + np.abs(threads[piece.path].places - place).argmin()
        for relation in find_relations([thread.path for thread in threads])
        if relation.kind in ("parallel", "perpendicular")
        for piece in (relation.first, relation.second)
        for place in (piece.start, piece.stop)
    ]
    lines = np.array(ends, dtype=np.intp).reshape(-1, 4)
    chords = beads.points[lines[:, 1::2]] - beads.points[lines[:, ::2]]
    return np.asarray(lines[(np.abs(chords) > POST_GAP).all(axis=1)])
