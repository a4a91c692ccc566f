"""Families: like parts that repeat in a row, in a ring or scattered."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from shapely.geometry.base import BaseGeometry

from sketchkin.geometry.bezier import Bools, Floats, Ints, Points, xy
from sketchkin.variation.beads import Beads
from sketchkin.variation.contacts import TOUCH, Contacts
from sketchkin.variation.moves import sag
from sketchkin.variation.nests import find_nests
from sketchkin.variation.parts import DOT, HAIRPIN, Part, touching, unlikeness
from sketchkin.variation.rosettes import find_rosettes

REACH = 2.6  # neighbours lie within this many of their own sizes
SMALL_REACH = 22.0  # or this near, however small they are
WIDEST_TURN = np.radians(105)  # between neighbours; four petals make 90°
KINK = np.radians(50)  # how far a row may turn without its members turning with it
UNEVEN = 3.2  # the largest ratio between two gaps that follow each other
HUB = 0.25  # the middles of spokes lie within this share of their length
ARCHED = 0.3  # depth over chord; a quarter of a circle has 0.21
NEIGHBOURS = 6
FEWEST_SCATTERED = 5
PLAINLY_SCATTERED = 9


class Family(NamedTuple):
    layout: Literal["row", "ring", "rosette", "nest", "spokes", "scatter"]
    members: tuple[Part, ...]  # in order, all with their feet on the same side
    vacancies: tuple[complex, ...] = ()  # where a scatter has room for more, best first
    hub: tuple[int, ...] = ()  # a rosette stands round the mean of these beads
    pin: float = 0.0  # the place in a ring that stays put


def find_families(beads: Beads, contacts: Contacts, parts: Sequence[Part]) -> list[Family]:
    """Families of strokes, then families of clusters, which may contain them."""
    count = len(beads.closed)
    is_side = _outlines(beads, contacts)
    strokes = [parts[path] for path in np.flatnonzero(~is_side).tolist()]
    is_touched = np.asarray(touching(beads, contacts).any(axis=1))
    whole = [part for part in strokes if not is_touched[part.paths[0]]]
    clusters = [*parts[count:], *(p._replace(is_cluster=True) for p in whole)]
    flocks = [
        family
        for family in _Search(beads, contacts, clusters).families()
        if 2 * sum(len(member.paths) > 1 for member in family.members) > len(family.members)
        and any(member in parts[count:] for member in family.members)
    ]
    taken = {path for family in flocks for member in family.members for path in member.paths}
    # Petals that meet end to end look like the sides of an outline, but for their arch.
    petals = [
        part
        for path, part in enumerate(parts[:count])
        if path not in taken and (not is_side[path] or sag(beads.lines[path]) > ARCHED)
    ]
    rosettes = [
        Family("rosette", tuple(petals[i] for i in members), hub=hub, pin=pin)
        for members, hub, pin in (find_rosettes(beads, contacts, petals) if petals else ())
    ]
    taken |= {path for family in rosettes for member in family.members for path in member.paths}
    taken |= {int(beads.path_of[family.hub[0]]) for family in rosettes}
    nests = [Family("nest", members) for members in find_nests(contacts, _free(strokes, taken))]
    taken |= {member.paths[0] for family in nests for member in family.members}
    rest = _Search(beads, contacts, _free(strokes, taken)).families()
    families = [*rest, *nests, *rosettes, *flocks]
    return sorted(families, key=lambda family: max(len(m.paths) for m in family.members))


def _free(parts: Sequence[Part], taken: set[int]) -> list[Part]:
    return [part for part in parts if part.paths[0] not in taken]


def _outlines(beads: Beads, contacts: Contacts) -> Bools:
    """Which strokes are only one side of a larger shape, going by the ends that they meet."""
    end, bead = contacts.joins.T
    path, other = beads.path_of[end], beads.path_of[bead]
    from_end = np.minimum(beads.along[bead], beads.lengths[other] - beads.along[bead])
    meets = (from_end < 1.5 * TOUCH) & ~beads.closed[other]
    middles = np.array([line[len(line) // 2] for line in beads.lines])
    meets &= np.abs(middles[path] - middles[other]) > 2 * TOUCH  # hatching only lies side by side
    alone = np.bincount(end, minlength=len(beads.points))[end] == 1
    count = len(beads.closed)
    met = np.bincount(beads.path_of[np.unique(end[meets])], minlength=count)
    continued = np.bincount(path[meets & alone], minlength=count) > 0

    hull = shapely.MultiPoint(xy(beads.points)).convex_hull
    on_rim = ~shapely.contains_xy(hull.buffer(-TOUCH), xy(beads.points))
    is_rim = np.bincount(beads.path_of, on_rim) > 0.6 * np.diff(beads.starts)
    spans = np.array([abs(line[0] - line[-1]) for line in beads.lines])
    is_side = (spans > HAIRPIN * beads.lengths) & (spans > 3 * TOUCH)
    return np.asarray(is_side & ((met == 2) | continued | (is_rim & (met == 1))))


class _Search:
    """Finds the families among some candidate parts."""

    def __init__(self, beads: Beads, contacts: Contacts, parts: Sequence[Part]) -> None:
        self.beads, self.contacts, self.parts = beads, contacts, parts
        self.touches = touching(beads, contacts)
        self.centres = np.array([part.centre for part in parts], dtype=np.complex128)
        self.sizes = np.array([part.size for part in parts])
        self.gaps = np.abs(self.centres[:, None] - self.centres)
        self.ink = np.array([_geometry(line) for line in beads.lines])
        self.ink_index = shapely.STRtree(self.ink)

    def families(self) -> list[Family]:
        if len(self.parts) < 3:
            return []
        alike = self._peers() & (unlikeness(self.parts) < 1)
        free = np.ones(len(self.parts), dtype=bool)
        found = [*self._spokes(alike, free), *self._scatters(alike, free, fields_only=True)]
        chains = self._chains(alike & free & free[:, None])
        for chain, is_ring in chains:
            if self._repeats(chain, [other for other, _ in chains]):
                free[chain] = False
                found.append(self._family("ring" if is_ring else "row", chain))
        return [*found, *self._scatters(alike, free, fields_only=False)]

    def _spokes(self, alike: Bools, free: Bools) -> Iterator[Family]:
        """Straight strokes that all cross near their middles, as in an asterisk or a wheel."""
        is_line = np.array([p.has_direction and p.girth < 0.15 and p.ink < 1.3 for p in self.parts])
        firsts = [part.paths[0] for part in self.parts]
        hub = alike & is_line & is_line[:, None] & self.touches[np.ix_(firsts, firsts)]
        hub &= self.gaps < HUB * self.sizes
        count, label = connected_components(hub, directed=False)
        points = self.beads.points
        for group in (np.flatnonzero(label == k) for k in range(count)):
            members = [self.parts[i] for i in group.tolist()]
            members = [p.flipped() if p.frame(points)[1].imag < 0 else p for p in members]
            members.sort(key=lambda part: np.angle(part.frame(points)[1]))
            angles = np.angle([part.frame(points)[1] for part in members])
            if len(group) > 2 and np.diff(angles, append=angles[0] + np.pi).max() < np.pi / 2:
                free[group] = False
                yield Family("spokes", tuple(members))

    def _peers(self) -> Bools:
        """Whether two parts could be siblings: near, in the same enclosure, neither a host."""
        first = np.array([part.paths[0] for part in self.parts])
        holds = np.zeros((len(first), len(self.touches)), dtype=bool)
        for i, part in enumerate(self.parts):
            holds[i, part.paths] = True
        overlap = holds.astype(np.float32) @ holds.T.astype(np.float32) > 0
        size = np.maximum(self.sizes[:, None], self.sizes)
        near = self.gaps < np.maximum(REACH * size, SMALL_REACH)
        return np.asarray(near & ~overlap & ~self._stands_on()[np.ix_(first, first)])

    def _stands_on(self) -> Bools:
        """Whether either of two paths ends on the middle of the other, as a twig on a branch."""
        beads, (end, bead) = self.beads, self.contacts.joins.T
        host = beads.path_of[bead]
        midway = np.abs(beads.along[bead] / np.maximum(beads.lengths[host], 1e-9) - 0.5) < 0.25
        spans = np.array([abs(line[0] - line[-1]) for line in beads.lines])
        branches = midway & ((spans > 0.7 * beads.lengths) & (spans > 4 * TOUCH))[host]
        stands = np.zeros_like(self.touches)
        stands[beads.path_of[end[branches]], host[branches]] = True
        return stands | stands.T

    def _in_sight(self, i: int, j: int) -> bool:
        """Whether no other ink parts the two, apart from a line that runs through both."""
        a, b = self.parts[i], self.parts[j]
        sight = shapely.LineString(xy(self.centres[[i, j]]))
        between = set(self.ink_index.query(sight, "intersects").tolist()) - {*a.paths, *b.paths}
        return all(
            self.beads.lengths[path] < min(a.size, b.size) / 2
            or (self._is_threaded(a, path) and self._is_threaded(b, path))
            for path in between
        )

    def _is_threaded(self, part: Part, path: int) -> bool:
        return bool(
            self.ink[path].distance(shapely.Point(xy(np.array(part.centre)))) < 0.3 * part.size
        )

    def _turn(self, a: Part, b: Part) -> float:
        """The angle from one part's axis to that of its neighbour."""
        if not (a.has_direction and b.has_direction):
            return 0.0
        points = self.beads.points
        return float(np.angle(_facing(b, a, points).frame(points)[1] / a.frame(points)[1]))

    def _chains(self, alike: Bools) -> list[tuple[list[int], bool]]:
        """Link nearest neighbours first, for as long as each chain stays regular."""
        cost = np.where(alike, self.gaps * (1 + unlikeness(self.parts)), np.inf)
        nearest = np.argsort(cost, axis=1)[:, :NEIGHBOURS]
        pairs = {(min(i, j), max(i, j)) for i, row in enumerate(nearest.tolist()) for j in row}
        turns = {p: abs(self._turn(*(self.parts[k] for k in p))) for p in pairs if alike[p]}
        # Two strokes that cross each other squarely are a cross, and no neighbours in a row.
        turns = {
            p: t for p, t in turns.items() if t < KINK or self.gaps[p] > HUB * self.sizes[p[0]]
        }
        chain_of = {i: [i] for i in range(len(cost))}
        rings = set()
        for i, j in sorted(turns, key=lambda pair: (cost[pair] * (1 + turns[pair]), pair)):
            left, right = chain_of[i], chain_of[j]
            if turns[i, j] > WIDEST_TURN or i not in _ends(left) or j not in _ends(right):
                continue
            if i in rings or j in rings:
                continue
            left, right = left[:: 1 if left[-1] == i else -1], right[:: 1 if right[0] == j else -1]
            is_loop = j in left
            if is_loop and len(left) < 4:
                continue
            if not is_loop and any(self._is_round(c, self.gaps[i, j]) for c in (left, right)):
                continue
            joint = [*left[-2:], *right[:2]]
            steps = zip(joint, joint[1:], joint[2:], strict=False)
            if all(self._is_regular(*step) for step in steps) and self._in_sight(i, j):
                if is_loop:
                    rings.update(left)
                else:
                    chain_of.update(dict.fromkeys(left + right, left + right))
        return [(c, c[0] in rings) for i, c in chain_of.items() if i == c[0] and len(c) > 1]

    def _is_round(self, chain: list[int], gap: float) -> bool:
        """Whether the chain has come round to its start, as petals do on both sides of a stem."""
        return len(chain) > 3 and bool(self.gaps[chain[0], chain[-1]] < 0.8 * gap)

    def _is_regular(self, i: int, j: int, k: int) -> bool:
        before, after = self.centres[j] - self.centres[i], self.centres[k] - self.centres[j]
        if not abs(before) / UNEVEN < abs(after) < abs(before) * UNEVEN:
            return False
        a, b, c = (self.parts[n] for n in (i, j, k))
        first, second = self._turn(a, b), self._turn(b, c)
        bend = float(np.angle(after / before))
        is_round = not b.has_direction and b.size > 3 * DOT and abs(bend) < WIDEST_TURN * 0.8
        # Long, close strokes slide along each other freely; only their order counts.
        slack = KINK * (1.6 if max(abs(before), abs(after)) < 0.6 * b.size else 1)
        follows = min(abs(bend), abs(bend - (first + second) / 2)) < slack
        return bool((follows or is_round) and abs(first - second) < 1.3 * KINK)

    def _repeats(self, chain: list[int], chains: list[list[int]]) -> bool:
        """Whether there are enough to be a repeat. Two eyes and a nose are not."""
        members = [self.parts[i] for i in chain]
        is_thin = all(part.has_direction and part.girth < 0.4 for part in members)
        hosts = set(self._hosts(chain))
        if len(chain) == 2:  # one side of a spine, if the other side has twigs too
            spines = {h for h in hosts if self._is_spine(h, self.sizes[chain].max())}
            others = (set(self._hosts(other)) for other in chains if other is not chain)
            return is_thin and any(spines & theirs for theirs in others)
        is_enclosed = self.contacts.encloses[:, members[0].paths[0]].any()
        is_feature = is_enclosed and not hosts and self.sizes[chain].mean() < self._pitch(chain)
        steps = np.diff(self.centres[chain])
        is_feature &= abs(np.log(steps[-1] / steps[0])) > 0.2 or unlikeness(members).max() > 0.3
        is_bent = np.abs(np.angle(steps[1:] / steps[:-1])).max() > KINK
        firsts = [part.paths[0] for part in members]
        a, b = self.beads.path_of[self.contacts.crossings].T
        is_petal = all(part.base[0] != part.base[1] for part in members)
        is_heap = (np.isin(a, firsts) & np.isin(b, firsts) & (a != b)).any() and not is_petal
        return len(chain) > 3 or not (
            is_feature or is_heap or (is_bent and not hosts and not is_thin)
        )

    def _is_spine(self, path: int, twig: float) -> bool:
        line = self.beads.lines[path]
        return bool(abs(line[0] - line[-1]) > max(0.85 * self.beads.lengths[path], 1.2 * twig))

    def _pitch(self, chain: list[int]) -> float:
        return float(np.mean([self.gaps[pair] for pair in pairwise(chain)]))

    def _hosts(self, indices: Sequence[int]) -> tuple[int, ...]:
        own = [path for i in indices for path in self.parts[i].paths]
        return tuple(sorted(set(np.flatnonzero(self.touches[own].any(axis=0)).tolist()) - set(own)))

    def _family(self, layout: Literal["row", "ring"], chain: list[int]) -> Family:
        members = [self.parts[chain[0]]]
        for i in chain[1:]:
            members.append(_facing(self.parts[i], members[-1], self.beads.points))
        return Family(layout, tuple(members))

    def _scatters(self, alike: Bools, free: Bools, fields_only: bool) -> Iterator[Family]:
        """Loose crowds of small parts. A field also has members in its middle, as no row has."""
        enclosure = self.contacts.encloses[:, [part.paths[0] for part in self.parts]]
        home = np.unique(np.packbits(enclosure, axis=0), axis=1, return_inverse=True)[1].ravel()
        larger = self.beads.lengths > 2.5 * self.sizes[:, None]
        is_hung = (self.touches[[part.paths[0] for part in self.parts]] & larger).any(axis=1)
        loose = free & (~is_hung | enclosure.any(axis=0) | [part.is_cluster for part in self.parts])
        crowd = alike & loose & loose[:, None] & (home == home[:, None])
        count, label = connected_components(csr_array(crowd), directed=False)
        for group in (np.flatnonzero(label == k) for k in range(count)):
            if not self._is_crowd(group):
                continue
            centres, size = self.centres[group], float(np.median(self.sizes[group]))
            hull = shapely.MultiPoint(xy(centres)).convex_hull
            pitch = float(np.median(np.sort(self.gaps[np.ix_(group, group)])[:, 1]))
            inner = shapely.contains_xy(hull.buffer(-0.6 * pitch), xy(centres)).mean()
            if size < 0.45 * np.abs(centres[:, None] - centres).max() and (
                inner > 0.15 or not fields_only
            ):
                free[group] = False
                walls = np.flatnonzero(enclosure[:, group[0]])
                vacancies = self._vacancies(group, hull.buffer(pitch * 0.9), pitch, walls.tolist())
                yield Family("scatter", tuple(self.parts[i] for i in group.tolist()), vacancies)

    def _is_crowd(self, group: Ints) -> bool:
        """A handful of marks could be a face, unless they are all of a kind and stand apart."""
        if len(group) < FEWEST_SCATTERED or len(group) >= PLAINLY_SCATTERED:
            return len(group) >= FEWEST_SCATTERED
        members = [self.parts[i] for i in group]
        paths = [member.paths[0] for member in members]
        return bool(unlikeness(members).max() < 1 and not self.touches[np.ix_(paths, paths)].any())

    def _vacancies(
        self, group: Ints, region: BaseGeometry, pitch: float, walls: list[int]
    ) -> tuple[complex, ...]:
        """Clear spots in and around a crowd, inside the same outlines, the innermost first."""
        for wall in walls:
            region = region.intersection(
                shapely.make_valid(shapely.Polygon(xy(self.beads.lines[wall])))
            )
        if region.is_empty:
            return ()
        left, top, right, bottom = region.bounds
        grid = (np.linspace(left, right, 32)[:, None] + 1j * np.linspace(top, bottom, 32)).ravel()
        spots = grid[shapely.contains_xy(region, xy(grid))]
        clear = self.ink_index.query_nearest(
            shapely.points(xy(spots)), return_distance=True, all_matches=False
        )[1]
        radius = float(np.median(self.sizes[group])) / 2
        spots = spots[clear > 1.2 * radius + 0.6]
        vacancies: list[complex] = []
        taken = self.centres[group]
        while len(spots) and len(vacancies) < len(group) // 2:
            room: Floats = np.abs(spots[:, None] - taken).min(axis=1)
            score = np.minimum(room, pitch) - 0.1 * np.abs(spots - taken.mean())
            vacancies.append(complex(spots[score.argmax()]))
            taken = np.append(taken, vacancies[-1])
            spots = spots[np.abs(spots - vacancies[-1]) > max(2 * radius, 0.7 * pitch)]
        return tuple(vacancies)


def _geometry(line: Points) -> shapely.Geometry:
    return shapely.LineString(xy(line)) if len(line) > 1 else shapely.Point(xy(line)[0])


def _ends(chain: list[int]) -> tuple[int, int]:
    return chain[0], chain[-1]


def _facing(part: Part, neighbour: Part, points: Points) -> Part:
    """The part, with its foot on the same side as its neighbour's."""
    foot, axis = neighbour.frame(points)

    def distance(candidate: Part) -> float:
        own_foot, own_axis = candidate.frame(points)
        return abs(own_foot - foot) ** 2 + abs(own_foot + own_axis - foot - axis) ** 2

    return min(part, part.flipped(), key=distance)
