"""Joining paths whose ends touch, and closing shapes that nearly close."""

from itertools import compress

import numpy as np

from sketchkin.files.cutting import nearby
from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Bools, Ints
from sketchkin.geometry.bundle import Bundle, lines, run_ends

TOUCH_MM = 0.05
GAPS_ACROSS = 3  # a shape no broader than this many of its gaps is a hairpin, and stays open

Chain = list[int]  # the end that each path is entered by: twice its index, plus one if backwards


def joined(bundle: Bundle, reach: float, only_loops: bool = False) -> tuple[Bundle, Ints]:
    """The paths linked wherever ends lie within reach, and the new path that each is part of."""
    partner = _partners(bundle, reach)
    chains, loops = _chains(partner)
    if only_loops:
        broad = _encloses(_linked(bundle, loops), reach).tolist()
        slivers = [loop for loop, is_broad in zip(loops, broad, strict=True) if not is_broad]
        chains = [[end & ~1] for chain in chains + slivers for end in chain]
        loops = list(compress(loops, broad))
    alone = np.flatnonzero((partner.reshape(-1, 2) < 0).all(axis=1))
    runs = (2 * alone[:, None]).tolist() + chains + loops
    linked, (entries, sizes) = _linked(bundle, runs), _laid_flat(runs)
    looped = np.arange(len(sizes)) >= len(sizes) - len(loops)
    part_of = np.empty(len(bundle.counts), np.intp)
    part_of[entries // 2] = bezier.ragged_range(sizes)[0]
    return linked.shut(looped & _encloses(linked, reach)), part_of


def _encloses(bundle: Bundle, reach: float) -> Bools:
    """Which open paths would have an area if a line within reach closed them."""
    gaps = np.abs(np.diff(bundle.ends)[:, 0])
    # Breadth is measured from the first point, so a hairpin's is about its gap.
    broad = bundle.breadths() > GAPS_ACROSS * gaps + 1e-6
    return np.asarray(~bundle.closed & (gaps <= reach) & broad)


def _partners(bundle: Bundle, reach: float) -> Ints:
    """The end that each end is joined to, or -1. The nearest go first, then the straightest."""
    partner = np.full(2 * len(bundle.counts), -1)
    shuts = _encloses(bundle, reach)
    own = np.flatnonzero(shuts.repeat(2))
    partner[own] = own ^ 1
    free = np.flatnonzero(~(bundle.closed | shuts).repeat(2))
    if not len(free):
        return partner
    ends, (first, last) = bundle.ends.ravel(), run_ends(bundle.counts)
    inner = np.stack([bundle.cubics[first, 1:3], bundle.cubics[last, 1:3]], axis=1).mean(axis=2)
    heading = bezier.unit(inner.ravel() - ends)
    one, other = (free[side] for side in nearby.near_pairs(ends[free], reach))
    gaps = np.abs(ends[one] - ends[other]).round(4)
    order = np.lexsort((bezier.dot(heading[one], heading[other]), gaps))
    order = order[(one // 2 != other // 2)[order]]
    taken = partner.tolist()
    for a, b in zip(one[order].tolist(), other[order].tolist(), strict=True):
        if taken[a] < 0 and taken[b] < 0:
            taken[a], taken[b] = b, a
    return np.array(taken)


def _chains(partner: Ints) -> tuple[list[Chain], list[Chain]]:
    """The chains that have two ends, and those that come round to their start."""
    links, seen = partner.tolist(), bytearray(len(partner) // 2)

    def follow(end: int) -> Chain:
        chain = []
        while end >= 0 and not seen[end // 2]:
            seen[end // 2] = True
            chain.append(end)
            end = links[end ^ 1]
        return chain

    leads_on = partner[np.arange(len(partner)) ^ 1] >= 0
    chains, loops = (
        list(filter(None, map(follow, np.flatnonzero(starts).tolist())))
        for starts in (leads_on & (partner < 0), leads_on)
    )
    return chains, loops


def _laid_flat(chains: list[Chain]) -> tuple[Ints, Ints]:
    entries = np.array([end for chain in chains for end in chain], np.intp)
    return entries, np.array([len(chain) for chain in chains], np.intp)


def _linked(bundle: Bundle, chains: list[Chain]) -> Bundle:
    """Each chain of paths as one, with a line across any gap between them."""
    entries, sizes = _laid_flat(chains)
    bundle = bundle.take(entries // 2, entries % 2 == 1)
    start, end = bundle.ends.T
    first, last = run_ends(sizes)
    gap = end != np.roll(start, -1)
    gap[last] = False
    links = lines(end[gap], np.roll(start, -1)[gap])
    cubics = np.insert(bundle.cubics, np.cumsum(bundle.counts)[gap], links, axis=0)
    return Bundle(cubics, np.add.reduceat(bundle.counts + gap, first), bundle.closed[first])
