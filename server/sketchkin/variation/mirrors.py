"""Mirrored twins, such as eyes and wings, and drawings that are their own reflection."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial import KDTree

from sketchkin.geometry.bezier import Points, unit, xy
from sketchkin.geometry.polyline import resample
from sketchkin.variation.beads import Beads
from sketchkin.variation.limbs import Limb, bonded

MOST_PAIRED = 64  # only the largest limbs are compared
MIRROR_MISFIT = 0.11  # the mean gap between a part and its twin's reflection, over their size
MIRROR_TILT = np.radians(28)  # of the line between two twins, from level or upright
SYMMETRIC = 4.0  # the mean gap between a symmetric drawing and its reflection


def mirrors_itself(beads: Beads) -> bool:
    gaps = KDTree(xy(beads.points)).query(xy(-beads.points.conj()))[0]
    return bool(np.average(gaps, weights=beads.shares) < SYMMETRIC)


def mirrored(moves: list[Limb]) -> list[list[Limb]]:
    """A symmetric drawing's moves, each with the one that lies where its reflection does."""
    phrases = []
    free = sorted(moves, key=lambda limb: abs(limb.axis))[-2 * MOST_PAIRED :]
    while free:
        limb = free.pop()
        ways = [way for m in free for way in (m, m._replace(foot=m.foot + m.axis, axis=-m.axis))]
        gaps = [
            abs(w.foot + limb.foot.conjugate()) + abs(w.axis + limb.axis.conjugate()) for w in ways
        ]
        if min(gaps, default=np.inf) < abs(limb.axis) / 2:
            nearest = int(np.argmin(gaps))
            del free[nearest // 2]
            phrases.append(bonded([limb, ways[nearest]._replace(hand=-1)], "mirror"))
        else:
            phrases.append([limb])
    return phrases


def paired(beads: Beads, limbs: list[Limb]) -> Iterator[list[Limb]]:
    """Mirrored twins two by two, and the other limbs alone."""
    limbs = sorted(limbs, key=lambda limb: -abs(limb.axis))[:MOST_PAIRED]
    outlines = [resample(beads.points[limb.beads], 24) for limb in limbs]
    misfits = {
        (i, j): _mirror_misfit(outlines[i], outlines[j])
        for j, b in enumerate(limbs)
        for i, a in enumerate(limbs[:j])
        if abs(a.axis) < 1.9 * abs(b.axis) and not (a.beads[0] in b.beads or b.beads[0] in a.beads)
    }
    single = set(range(len(limbs)))
    for i, j in sorted(misfits, key=misfits.__getitem__):
        if misfits[i, j] < MIRROR_MISFIT and {i, j} <= single:
            single -= {i, j}
            yield bonded([limbs[i], limbs[j]._replace(hand=-1)], "mirror")
    yield from ([limbs[i]] for i in sorted(single))


def _mirror_misfit(a: Points, b: Points) -> float:
    """How far two outlines are from mirroring each other across a level or upright line."""
    between = b.mean() - a.mean()
    a, b = a - a.mean(), b - b.mean()
    tilt = abs((np.angle(between) + np.pi / 4) % (np.pi / 2) - np.pi / 4)
    size = 2 * float(np.abs(a).max())
    if tilt > MIRROR_TILT or abs(between) < size / 3:
        return np.inf
    reflected = -(unit(np.asarray(between)) ** 2) * b.conj() * (a.std() / b.std())
    gaps = np.abs(a[:, None] - reflected)
    return float(gaps.min(axis=0).mean() + gaps.min(axis=1).mean()) / (2 * size)
