"""The relations that the grammar is sure of in a drawing, for its variations to keep."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sketchkin.geometry import polyline
from sketchkin.geometry.affine import Box
from sketchkin.geometry.path import Path
from sketchkin.recognition import constraints
from sketchkin.recognition.constraints import INCIDENT, KINDS, Kind
from sketchkin.recognition.primitives import Primitives, split

SURE_GAP = 0.04  # of the pair's length
SURE_LEAN = 5 / 90  # five degrees
SHORTEST_SHARE = 0.04  # of the drawing's size; a shorter piece is a hook or a wobble
FLATNESS_SHARE = 0.002
MAX_PATHS = 120  # only the largest are split, which keeps a dense sketch quick
MAX_PIECES = 150
NEIGHBOUR_LENGTHS = 2.0  # pieces whose middles lie more mean lengths apart are not seen together


class Piece(NamedTuple):
    """A segment or an arc, between two places on the path with this index."""

    path: int
    start: float
    stop: float
    straight: bool


class Relation(NamedTuple):
    """For "incident", an end of `first` lies on the body of `second`."""

    kind: Kind
    first: Piece
    second: Piece
    uncertainty: float


def find_relations(paths: Sequence[Path]) -> list[Relation]:
    """The confident relations between neighbouring segments and arcs, the surest first."""
    if not paths:
        return []
    size = Box.around(np.concatenate([path.anchors for path in paths])).size
    pieces, parts = _longest_pieces(paths, size) if size else ([], None)
    if parts is None:
        return []
    reach = NEIGHBOUR_LENGTHS * (parts.length[:, None] + parts.length) / 2
    near = np.abs(parts.middle[:, None] - parts.middle) < reach
    first, second = np.nonzero(near & ~np.eye(len(pieces), dtype=bool))
    a, b = parts.taken(first), parts.taken(second)
    doubt = constraints.uncertainties(a, b, size)
    holds = constraints.holding(a, b, doubt, SURE_GAP, SURE_LEAN)
    holds &= (first < second)[:, None] | (np.arange(len(KINDS)) == INCIDENT)
    found = [
        Relation(KINDS[kind], pieces[first[i]], pieces[second[i]], float(doubt[i, kind]))
        for i, kind in np.argwhere(holds)
    ]
    return sorted(found, key=lambda relation: relation.uncertainty)


def _longest_pieces(paths: Sequence[Path], size: float) -> tuple[list[Piece], Primitives | None]:
    extents = np.array([Box.around(path.anchors).size for path in paths])
    pieces, found = [], []
    for index in np.sort(np.argsort(-extents)[:MAX_PATHS]).tolist():
        if extents[index] < SHORTEST_SHARE * size:
            continue
        places = paths[index].flat_places(FLATNESS_SHARE * size)
        line = paths[index].points_at(places)
        parts, cuts = split(line, extents[index])
        cuts = np.interp(cuts, polyline.arc_lengths(line), places)
        rows = zip(cuts[:-1].tolist(), cuts[1:].tolist(), parts.straight.tolist(), strict=True)
        pieces += [Piece(index, *row) for row in rows]
        found.append(parts)
    if not found:
        return [], None
    parts = Primitives.joined(found)
    kept = np.sort(np.argsort(-parts.length)[:MAX_PIECES])
    kept = kept[parts.length[kept] >= SHORTEST_SHARE * size]
    return [pieces[i] for i in kept], parts.taken(kept)
