"""Splicing: draw a run again with units added, dropped or exchanged."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from sketchkin.geometry.bezier import Floats, Points, unit
from sketchkin.variation.beads import in_line, iron
from sketchkin.variation.recount import Guest, Lineup, on_curve, round_ring, squeeze
from sketchkin.variation.runs import Run
from sketchkin.variation.strands import Strand

EVENNESS = 0.6  # how far a unit takes on the height that belongs to its new place
WIDEST_GUEST = 1.4  # a guest is opened at its neck, not stretched wider than this


def splice(strand: Strand, start: int, run: Run, lineup: Lineup) -> Strand:
    """`start` is the path's first bead. Later runs on the same path must be done first."""
    cuts = np.array(run.cuts) - start
    if strand.closed:
        strand = strand._replace(nodes=strand.nodes.copy())
        strand.nodes[0, 1] = strand.nodes[-1, 1]
    units = [strand.piece(slice(i, j + 1)) for i, j in pairwise(cuts)]
    ways = np.array([_way(u.points) for u in units])
    heights = np.array([_height(u.points, way) for u, way in zip(units, ways, strict=True)])
    stops = np.linspace(0, len(units), len(lineup) + 1)
    if run.pin is not None:
        stops += round_ring(len(units), len(lineup), run.pin)[0] + 0.5 - stops[1] / 2
    places = (stops[:-1] + stops[1:]) / 2 - 0.5
    new_ways = np.exp(1j * _headings(ways, places, run.is_ring))
    new_heights = np.interp(places, np.arange(len(units)), heights)
    new_cuts = _cuts(strand.points[cuts], stops, run.is_ring)

    pieces = []
    seats = zip(lineup, new_ways, new_heights, pairwise(new_cuts), strict=True)
    for (member, _), way, height, (first, last) in seats:
        if isinstance(member, Guest):
            source = member.strands[0]
            own, side = _way(source.points), _side(source.points) * _side(units[1].points)
            along = abs(last - first) / abs(source.points[-1] - source.points[0])
            across = side * height / _height(source.points, own)
            along = min(along, WIDEST_GUEST * abs(across))
        else:
            source, own = units[member], ways[member]
            along, across = squeeze(len(units), len(lineup)), (height / heights[member]) ** EVENNESS
        a, b = way / own * (along + across) / 2, way * own * (along - across) / 2
        placed = source.mapped(source.points[0], first, a, b)
        pieces.append(placed.pulled(0, last - placed.points[-1]))
    if run.pin is None:
        head, tail = strand.piece(slice(cuts[0] + 1)), strand.piece(slice(cuts[-1], None))
        return _joined([head, *pieces, tail], strand.closed)
    ring = _joined([pieces[-1].piece(slice(-1, None)), *pieces], closed=True)
    ring.nodes[-1] = ring.nodes[0]
    return ring


def _cuts(old: Points, stops: Floats, is_ring: bool) -> Points:
    if not is_ring:
        return on_curve(old, stops, False)
    slip = (old[-1] - old[0]) / (len(old) - 1)  # where the ends do not quite meet
    ring = old[:-1] - slip * np.arange(len(old) - 1)
    return np.asarray(on_curve(ring, stops, True) + slip * stops)


def _headings(ways: Points, places: Floats, is_ring: bool) -> Floats:
    padded = np.pad(ways, 1, "wrap" if is_ring else "edge")
    return np.interp(places + 1, np.arange(len(padded)), np.unwrap(np.angle(padded)))


def _way(line: Points) -> complex:
    """The run's direction at a unit: along a low one's chord, and across a tall one."""
    chord, arms = line[-1] - line[0], line - (line[0] + line[-1]) / 2
    axis = arms[np.abs(arms).argmax()]
    tallness = max(abs(axis) - abs(chord) / 2, 0)
    return complex(unit(chord * abs(chord) - 4j * _side(line) * unit(axis) * tallness**2))


def _height(points: Points, heading: complex) -> float:
    return max(float(np.ptp((points * np.conj(heading)).imag)), 1e-6)


def _side(points: Points) -> float:
    """Which side of its chord a unit bulges to, by the sign of the area that it sweeps."""
    arms = points - points[0]
    return float(np.sign((arms[:-1] * arms[1:].conj()).imag.sum()) or 1)


def _joined(pieces: Sequence[Strand], closed: bool) -> Strand:
    """One strand from pieces that share their end beads. Joints that were smooth are smoothed."""
    nodes = np.concatenate([pieces[0].nodes[:1], *(piece.nodes[1:] for piece in pieces)])
    joints = np.cumsum([len(piece.nodes) - 1 for piece in pieces[:-1]])
    own = np.array([piece.nodes[0] for piece in pieces[1:]])
    was_smooth = in_line(own[:, 1], own[:, 2]) & (nodes[joints, 1] != 0)
    nodes[joints, 2] = own[:, 2]
    iron(nodes, joints[was_smooth], joints[was_smooth])
    beads = np.concatenate([pieces[0].beads[:1], *(piece.beads[1:] for piece in pieces)])
    return Strand(nodes, beads, closed)
