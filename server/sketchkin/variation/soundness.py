"""Mending a recounted drawing's joins, and telling whether a variation is broken."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from sketchkin.geometry.bezier import Bools, Ints, Points, unit, xy
from sketchkin.geometry.polyline import arc_lengths, length
from sketchkin.variation.anatomy import Anatomy
from sketchkin.variation.beads import Beads
from sketchkin.variation.contacts import TOUCH, crossings
from sketchkin.variation.strands import Cast

LONGEST_MEND = 0.35  # of a stroke's length; pulled further it would be another stroke
SNUG = 1.0  # an end this near its host is on it
NEAR = 4.5  # ink that ran this near other ink may cross it without surprising anyone
OVERSHOOT = 2.4  # a stroke that pokes less than this past another only touches it
GRAZE = 0.7  # lines that part by less than this around a crossing only run together
ALLOWANCE = 0.15  # overdrawn ink gains and loses this share of crossings with any change at all
UNMENDED = "scatter", "rosette"


class _Join(NamedTuple):
    path: int
    end: int  # 0 or −1
    hosts: frozenset[int]
    gap: float


class Inspector:
    """Knows which kinds of stroke meet in the example. A family's members are all one kind."""

    def __init__(self, anatomy: Anatomy, locked: Bools) -> None:
        beads, self._locked, self._first_bead = anatomy.beads, locked, anatomy.first_bead
        kind = np.arange(len(beads.closed))
        for family in anatomy.families:
            firsts = [member.paths[0] for member in family.members]
            carried = [path for member in family.members for path in member.paths[1:]]
            kind[firsts], kind[carried] = firsts[0], carried[:1]
        self._kind = kind
        # Scattered members touch one another by chance, and a rosette's are laid out to fit.
        placed = [f.members[0].paths[0] for f in anatomy.families if f.layout in UNMENDED]
        own, host = kind[beads.path_of[anatomy.contacts.joins]].T
        is_meant = (own != host) | ~np.isin(own, placed)
        self._joins = _joins(beads, anatomy.contacts.joins[is_meant], kind)

        # Whether each bead lay near ink of each kind. The last row is for guests.
        self._near = np.zeros((len(beads.points) + 1, len(kind)), dtype=bool)
        self._near[-1] = True
        a, b = KDTree(xy(beads.points)).query_pairs(NEAR, output_type="ndarray").T
        across = beads.apart(a, b) > 2 * np.abs(beads.points[a] - beads.points[b]) + 1
        for own, other in ((a[across], b[across]), (b[across], a[across])):
            self._near[own, kind[beads.path_of[other]]] = True
        # Kinds that cross again and again, as in a grid, may do so anywhere.
        _, kinds = self._crossings(anatomy.cast())
        meetings, counts = np.unique(np.sort(kinds), axis=0, return_counts=True)
        for own, other in meetings[(counts > 3) & (meetings[:, 0] != meetings[:, 1])]:
            self._near[:-1][kind[beads.path_of] == own, other] = True
        self._drawn_crossings = len(kinds)

    def mend(self, cast: Cast, changed: Collection[int]) -> bool:
        """Pull ends back onto the ink that they touched. False if strokes are left adrift."""
        held: dict[tuple[int, int], bool] = {}
        for path, end, hosts, gap in self._joins:
            if path not in changed and hosts.isdisjoint(changed):
                continue
            for k, strand in enumerate(cast[path]):
                others = [s.points for host in hosts for s in cast[host] if s is not strand]
                if not others or strand.closed or len(strand.nodes) == 1:
                    continue
                offsets = np.concatenate(others) - strand.points[end]
                offset = offsets[np.abs(offsets).argmin()]
                excess = abs(offset) - max(gap, SNUG)
                reach = LONGEST_MEND * length(strand.points)
                reach = reach if path in changed and path not in hosts else min(reach, TOUCH)
                can_reach = not self._locked[path] and 0 < excess < reach
                if can_reach:
                    pull = offset * excess / abs(offset)
                    cast[path][k] = strand.pulled(0, pull) if end else strand.pulled(pull, 0)
                if path not in hosts:  # siblings that happened to touch need not
                    held[path, k] = held.get((path, k), False) or can_reach or abs(offset) < TOUCH
        return sum(held.values()) >= (1 - ALLOWANCE) * len(held)

    def is_tangled(self, cast: Cast) -> bool:
        """Whether ink crosses ink that it never came near, or crosses much more than it did."""
        beads, kinds = self._crossings(cast)
        if not len(beads):
            return False
        own = beads - self._first_bead
        rows = np.where((own >= 0) & (own < len(self._near) - 1), own, -1)
        strange = np.count_nonzero(~self._near[rows, kinds[:, ::-1]].any(axis=1))
        growth = sum(len(s.nodes) for strands in cast for s in strands) / (len(self._near) - 1)
        spare = ALLOWANCE * self._drawn_crossings
        added = max(sum(map(len, cast)) - len(cast), 0)
        # A hand that crossed lines once may do so again. One that never did meant not to.
        expected = max(growth, 1) * self._drawn_crossings + (added + 1) * (spare > 0)
        return bool(strange > spare or len(beads) > expected + spare)

    def _crossings(self, cast: Cast) -> tuple[Ints, Ints]:
        """The beads and the kinds, (n, 2) each, of ink that plainly crosses."""
        strands = [strand for own in cast for strand in own]
        points = np.concatenate([strand.points for strand in strands])
        sizes = np.array([len(strand.nodes) for strand in strands])
        stops = sizes.cumsum()
        is_link = np.ones(len(points), dtype=bool)
        is_link[stops - 1] = False
        pairs = crossings(points, np.flatnonzero(is_link))
        strand = stops.searchsorted(pairs, side="right")
        is_plain = _is_deep(points, pairs, (stops - sizes)[strand], stops[strand] - 1)
        ends = points[np.stack([stops - sizes, stops - 1], axis=1)][strand]
        tails = np.abs(ends - (points[pairs] + points[pairs + 1])[..., None] / 2).min(axis=2)
        is_closed = np.array([s.closed for s in strands])[strand]
        is_plain &= (is_closed | (tails > OVERSHOOT)).all(axis=1)
        kinds = self._kind.repeat([len(own) for own in cast])
        return np.concatenate([s.beads for s in strands])[pairs[is_plain]], kinds[strand[is_plain]]


def _is_deep(points: Points, pairs: Ints, first: Ints, last: Ints) -> Bools:
    """Whether both lines go on well to either side of the other. A graze, dip or knot does not."""
    along = arc_lengths(points)
    middle = (along[pairs] + along[pairs + 1]) / 2
    other, way = points[pairs[:, ::-1]], unit(points[pairs + 1] - points[pairs])[:, ::-1]
    behind, ahead = (
        (
            (np.interp((middle + reach).clip(along[first], along[last]), along, points) - other)
            * way.conj()
        ).imag
        for reach in (-TOUCH, TOUCH)
    )
    is_deep = (behind * ahead < 0) & (np.minimum(np.abs(behind), np.abs(ahead)) > GRAZE)
    return np.asarray(is_deep.all(axis=1) & (middle[:, 1] - middle[:, 0] > 2 * TOUCH))


def _joins(beads: Beads, pairs: Ints, kind: Ints) -> list[_Join]:
    """One join for each end: the nearest, and if it can be to a stroke that keeps its place."""
    end, bead = pairs.T
    path, host = beads.path_of[end], beads.path_of[bead]
    gap = np.abs(beads.points[end] - beads.points[bead])
    order = np.lexsort((gap, np.bincount(kind)[kind[host]] > 1, kind[path] == kind[host]))
    return [
        _Join(
            int(path[k]),
            0 if beads.along[end[k]] == 0 else -1,
            frozenset(np.flatnonzero(kind == kind[host[k]]).tolist()),
            float(gap[k]),
        )
        for k in order[np.unique(end[order], return_index=True)[1]]
        if path[k] != host[k]
    ]
