"""Rosettes: like parts that stand evenly round a hub, as petals and rays do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Bools, Floats, Ints, Points, unit
from sketchkin.variation.beads import Beads
from sketchkin.variation.contacts import NEARLY_CLOSED, Contacts
from sketchkin.variation.parts import DOT, Part, touching, unlikeness

NEAREST = 40  # parts tried round each hub; a larger ring is found as a chain
LIKENESS = 0.8  # see `unlikeness`
OFF_RING = 0.27  # how far two members' reach from the hub may differ, over that reach
OFF_HUB = 0.35  # a member's middle lies at least this share of its reach from the hub
GAPS = (0.45, 1.8)  # between neighbours, over the mean gap
FOUR_GAPS = (0.75, 1.25)
ALIGNED = 0.75  # 1 where every member makes the same angle with its radius
FULL = 0.4  # the members' sizes together, over the length of their ring
BODY = 0.78  # a disc this near the size of its ring has limbs, not petals
PLAINLY_A_RING = 6  # fewer marks that hang on nothing could be a face


class Rosette(NamedTuple):
    members: list[int]  # in order round the hub
    hub: tuple[int, ...]  # beads, whose mean it is
    pin: float  # see `find_pin`


def find_rosettes(beads: Beads, contacts: Contacts, parts: Sequence[Part]) -> Iterator[Rosette]:
    """The largest first, with no stroke in two."""
    search = _Search(beads, contacts, parts)
    found = {tuple(members): members for hub in search.hubs() for members in search.rings(hub)}
    taken: set[int] = set()
    for members in sorted(found.values(), key=lambda members: -len(members)):
        paths = [path for i in members for path in parts[i].paths]
        is_free = taken.isdisjoint(paths) and len(set(paths)) == len(paths)
        if is_free and (rosette := search.rosette(members)):
            taken.update(paths)
            yield rosette


def find_pin(beads: Beads, touches: Bools, paths: Sequence[int], centres: Points) -> float:
    """The place in a ring that stays put when it is recounted: where its stem leaves, or its top.

    Its members have their centres at places 0, 1, 2 and so on.
    """
    hub = centres.mean()
    stems = _stems(beads, touches, paths, hub, float(np.abs(centres - hub).mean()))
    turns = np.angle((centres - hub) / (stems[0] if len(stems) else -1j))
    nearest = int(np.abs(turns).argmin())
    pitch = np.angle((np.roll(centres, -1) - hub) * (centres - hub).conj()).mean()
    return nearest - float(np.clip(turns[nearest] / (pitch or 1), -0.5, 0.5))


def _stems(
    beads: Beads, touches: Bools, paths: Sequence[int], hub: complex, reach: float
) -> Points:
    """The ends, from the hub, of other strokes that leave the ring. The furthest comes first."""
    gaps = np.minimum.reduceat(np.abs(beads.points - hub), beads.starts[:-1])
    is_near = touches[list(paths)].any(axis=0) | (gaps < reach)
    is_near[list(paths)] = False
    is_near &= ~beads.closed
    ends = beads.points[np.append(beads.starts[:-1][is_near], beads.starts[1:][is_near] - 1)] - hub
    return ends[np.argsort(-np.abs(ends))][: np.count_nonzero(np.abs(ends) > 1.5 * reach)]


class _Search:
    def __init__(self, beads: Beads, contacts: Contacts, parts: Sequence[Part]) -> None:
        self.beads, self.contacts, self.parts = beads, contacts, parts
        self.touches = touching(beads, contacts)
        self.firsts = np.array([part.paths[0] for part in parts])
        self.centres = np.array([part.centre for part in parts])
        self.sizes = np.array([part.size for part in parts])
        self.alike = unlikeness(parts) < LIKENESS
        spans = np.array([abs(line[0] - line[-1]) for line in beads.lines])
        self.loops = np.flatnonzero((spans < NEARLY_CLOSED * beads.lengths) & (beads.lengths > 0))
        self.middles = np.array([line.mean() for line in beads.lines])

    def hubs(self) -> Points:
        """The middle of each loop, and of each part's like neighbours."""
        near = self.alike & (np.abs(self.centres[:, None] - self.centres) < 3 * self.sizes)
        crowds = near[(near.sum(axis=1) > 3) & (self.sizes > DOT)]
        means = crowds @ self.centres / crowds.sum(axis=1)
        return np.unique(np.append(self.middles[self.loops], means).round())

    def rings(self, hub: complex) -> Iterator[list[int]]:
        """Sets of like parts that lie alike to the hub and go evenly round it."""
        offsets = self.centres - hub
        tried = np.argsort(np.abs(offsets), kind="stable")[:NEAREST]
        near, far = (reach[self.firsts[tried]] for reach in self._reach(hub))
        is_off = np.abs(offsets[tried]) > OFF_HUB * far
        apart = np.maximum(np.abs(near[:, None] - near), np.abs(far[:, None] - far))
        level = (apart < OFF_RING * far[:, None]) & self.alike[np.ix_(tried, tried)] & is_off
        for row in level[is_off & (level.sum(axis=1) > 3)]:
            members = tried[row][np.argsort(np.angle(offsets[tried[row]]))]
            angles = np.angle(offsets[members])
            gaps = np.diff(angles, append=angles[0] + 2 * np.pi) * len(members) / (2 * np.pi)
            low, high = FOUR_GAPS if len(members) == 4 else GAPS
            if low < gaps.min() and gaps.max() < high:
                yield members.tolist()

    def rosette(self, members: list[int]) -> Rosette | None:
        """None where the ring is more likely an accident: wings, legs, panes, a heap or a face."""
        paths, centres = self.firsts[members], self.centres[members]
        middle = complex(centres.mean())
        reach = float(np.abs(centres - middle).mean())
        disc = self._disc(paths, middle, reach)
        is_held = self.touches[paths].any(axis=1).mean() > 0.7
        if len(members) < PLAINLY_A_RING and not is_held and disc is None:
            return None
        if disc is None and not self._stand_alike(members, middle):
            return None
        stems = _stems(self.beads, self.touches, paths.tolist(), middle, reach)
        is_framed = self.contacts.encloses[:, paths[0]].any()
        if len(members) == 4 and (is_framed or len(stems) > 3 or not is_held):
            return None
        is_body = disc is not None and self.beads.lengths[disc] > BODY * 2 * np.pi * reach
        beside = self.alike[members[0]] & self.touches[paths].any(axis=0)[self.firsts]
        beside[members] = False
        if (is_body and len(members) < PLAINLY_A_RING) or beside.sum() > 3:
            return None
        if disc is None:
            own = (self.beads.of([path]) for path in paths)
            hub = [int(b[np.abs(self.beads.points[b] - middle).argmin()]) for b in own]
        else:
            hub = self.beads.of([disc])[1:].tolist()
        pin = find_pin(self.beads, self.touches, paths.tolist(), centres)
        return Rosette(members, tuple(hub), pin)

    def _stand_alike(self, members: list[int], middle: complex) -> bool:
        """Whether they all point alike to the hub, and fill their ring. Raindrops do neither."""
        arms = self.centres[members] - middle
        axes = np.array([self.parts[i].frame(self.beads.points)[1] for i in members])
        is_turned = np.abs((unit(axes * arms.conj()) ** 2).mean()) > ALIGNED
        is_round = not any(self.parts[i].has_direction for i in members)
        is_full = self.sizes[members].sum() > FULL * 2 * np.pi * np.abs(arms).mean()
        is_full &= self.sizes[members].min() > 2 * DOT
        is_plain = is_turned and len(members) > PLAINLY_A_RING
        return bool(is_plain or (is_full and (is_turned or is_round)))

    def _disc(self, paths: Ints, middle: complex, reach: float) -> int | None:
        """The largest loop that lies inside the ring."""
        _, far = self._reach(middle)
        loops = np.setdiff1d(self.loops, paths)
        is_inside = far[loops] < far[paths].mean()
        loops = loops[is_inside & (np.abs(self.middles[loops] - middle) < OFF_HUB * reach)]
        return int(loops[self.beads.lengths[loops].argmax()]) if len(loops) else None

    def _reach(self, hub: complex) -> tuple[Floats, Floats]:
        """How near to the hub each path comes, and how far from it."""
        radii, starts = np.abs(self.beads.points - hub), self.beads.starts[:-1]
        return np.minimum.reduceat(radii, starts), np.maximum.reduceat(radii, starts)
