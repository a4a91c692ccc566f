"""Parts: a stroke with whatever it carries, or a cluster of strokes that stands on its own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from sketchkin.geometry.bezier import Bools, Floats, Points, unit
from sketchkin.variation.beads import Beads
from sketchkin.variation.contacts import Contacts

LARGEST_CLUSTER = 60.0  # a larger cluster is the drawing itself
HAIRPIN = 0.5  # a stroke whose ends are nearer than this share of its length goes out and back
DOT = 3.0  # under this size a mark has no shape or direction to speak of


class Part(NamedTuple):
    paths: tuple[int, ...]  # the stroke that carries the others comes first
    base: tuple[int, int]  # its foot lies midway between these beads
    tip: int
    span: tuple[int, int]  # the first stroke's beads, as in a slice
    centre: complex
    size: float
    girth: float  # its width across the axis, over its size
    ink: float  # its length, over its size
    is_cluster: bool

    def frame(self, points: Points) -> tuple[complex, complex]:
        """The foot, and the axis from there to the tip, wherever the beads now are."""
        foot = (points[self.base[0]] + points[self.base[1]]) / 2
        return complex(foot), complex(points[self.tip] - foot)

    @property
    def has_direction(self) -> bool:
        is_hairpin = self.base[0] != self.base[1]
        return self.size > DOT and not self.is_cluster and (is_hairpin or self.girth < 0.65)

    def flipped(self) -> Part:
        """Foot and tip exchanged. A hairpin's foot is always at its ends."""
        if self.base[0] != self.base[1]:
            return self
        return self._replace(base=(self.tip, self.tip), tip=self.base[0])


def touching(beads: Beads, contacts: Contacts) -> Bools:
    """Whether each two paths join or cross."""
    a, b = beads.path_of[np.concatenate([contacts.joins, contacts.rests, contacts.crossings])].T
    touches = np.zeros_like(contacts.encloses)
    touches[a, b] = touches[b, a] = a != b
    return touches


def find_parts(beads: Beads, contacts: Contacts, bundles: Sequence[tuple[int, ...]]) -> list[Part]:
    """One part for each path, in order, then one for each cluster."""
    touches = touching(beads, contacts)
    linked = touches | contacts.encloses | contacts.encloses.T
    sizes = np.array([_diameter(line)[2] for line in beads.lines])
    parts = [
        _part(beads, (path, *_carried(path, touches, linked, contacts.encloses, sizes)), False)
        for path in range(len(sizes))
    ]
    count, label = connected_components(touches, directed=False)
    clusters = [tuple(np.flatnonzero(label == k).tolist()) for k in range(count)]
    for paths in dict.fromkeys([*bundles, *clusters]):
        held = np.flatnonzero(contacts.encloses[list(paths)].any(axis=0)).tolist()
        cluster = _part(beads, tuple(dict.fromkeys([*paths, *held])), True)
        if len(paths) > 1 and cluster.size < LARGEST_CLUSTER:
            parts.append(cluster)
    return parts


def unlikeness(parts: Sequence[Part]) -> Floats:
    """How different each two parts are. Under 1 they could be the same thing drawn twice."""
    size, girth, ink = np.array([(max(p.size, DOT), p.girth, p.ink) for p in parts]).T
    shaped = np.clip((size - DOT) / (2 * DOT), 0, 1)  # small marks come out any old way
    traits = np.log(size) / 1.0, girth * shaped / 0.45, np.log(np.maximum(ink, 1)) * shaped / 0.55
    return np.asarray(np.sqrt(sum((trait[:, None] - trait) ** 2 for trait in traits)))


def _carried(path: int, touches: Bools, linked: Bools, encloses: Bools, sizes: Floats) -> list[int]:
    """The smaller strokes that hang on this one and on nothing else, and all that it encloses."""
    carried = encloses[path].copy()
    larger = (sizes >= 0.8 * sizes[path]) & (np.arange(len(sizes)) != path)
    outside = larger & ~encloses[:, path]
    for seed in np.flatnonzero(touches[path] & ~larger & ~carried):
        reached = np.arange(len(sizes)) == seed
        while not (reached & outside).any():
            grown = reached | linked[reached].any(axis=0) & ~encloses[:, path]
            grown[path] = False
            if (grown == reached).all():
                carried |= reached
                break
            reached = grown
    return [int(other) for other in np.flatnonzero(carried)]


def long_way(points: Points) -> complex:
    """The direction in which the points spread furthest."""
    return complex(np.exp(0.5j * np.angle(((points - points.mean()) ** 2).sum())))


def _diameter(line: Points) -> tuple[int, int, float]:
    first = int(np.abs(line - line.mean()).argmax())
    second = int(np.abs(line - line[first]).argmax())
    return first, second, float(abs(line[first] - line[second]))


def _part(beads: Beads, paths: tuple[int, ...], is_cluster: bool) -> Part:
    own = beads.of(paths if is_cluster else paths[:1])
    line, ink = beads.points[own], float(beads.shares[own].sum())
    first, tip, size = _diameter(line)
    if not is_cluster and beads.closed[paths[0]]:  # a plank's axis is not its diagonal
        local = (line - line[:-1].mean()) * long_way(line[:-1]).conjugate()
        first, tip = (int((way * local.real - np.abs(local.imag) / 2).argmax()) for way in (-1, 1))
    base = first, first
    foot = (line[0] + line[-1]) / 2
    if not is_cluster and not beads.closed[paths[0]] and abs(line[0] - line[-1]) < HAIRPIN * ink:
        base, tip = (0, len(line) - 1), int(np.abs(line - foot).argmax())
    axis = line[tip] - (line[base[0]] + line[base[1]]) / 2
    girth = float(np.ptp((line * unit(axis).conj()).imag))
    centre = complex(np.average(line, weights=beads.shares[own]))
    scale = max(size, 1e-6)
    feet = int(own[base[0]]), int(own[base[1]])
    span = int(beads.starts[paths[0]]), int(beads.starts[paths[0] + 1])
    return Part(
        paths, feet, int(own[tip]), span, centre, size, girth / scale, ink / scale, is_cluster
    )
