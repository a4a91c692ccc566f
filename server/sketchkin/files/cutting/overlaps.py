"""Removing lines that lie on other lines.

Two curves can only begin or cease to coincide at an anchor of one of them. So every cubic is cut
at the anchors that lie on it, and parts that run between the same two anchors are compared.
Curves that merely graze each other are left whole.
"""

from typing import NamedTuple

import numpy as np

from sketchkin.files.cutting import nearby
from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Bools, Floats, Ints, Points
from sketchkin.geometry.bundle import Bundle, run_counts, run_ends
from sketchkin.geometry.trim import Spans, kept

SAME_LINE_MM = 0.02  # covers files rounded to 0.01 mm, and circles drawn with four cubics or eight
SHORTEST_OVERLAP_MM = 0.5  # lifting the head to skip less would leave the worse mark
PROBES = np.linspace(0, 1, 7)


class Single(NamedTuple):
    paths: Bundle
    trimmed: Bools  # which are what is left of a longer path
    standing_in: Bools  # which replace a line that lay a little to one side


def without_overlaps(bundle: Bundle, keep_closed: bool = False) -> Single:
    """Each stretch of line once. Closed and long paths are the last to lose any."""
    cubics, owner = nearby.evenly(bundle.cubics), bundle.owner
    spans, between = _parts(bundle.cubics)
    parts = bezier.section(cubics[spans.cubic], spans.start, spans.stop)
    lengths, path = nearby.rough_lengths(parts), owner[spans.cubic]
    rank = np.argsort(np.lexsort((-np.bincount(path, lengths).round(3), ~bundle.closed)))
    # Too short to tell from its neighbours. A dot is not: it may be doubled too.
    crumb = (lengths <= 2 * SAME_LINE_MM) & (np.bincount(path)[path] > 1)
    twin, distance = _twins(parts, between, np.argsort(rank[path], kind="stable"), ~crumb)

    doubled = _worth_skipping(twin >= 0, crumb, lengths, path, bundle.closed)
    if keep_closed:
        doubled &= ~(bundle.closed & (np.bincount(path, ~doubled) > 0))[path]
    paths, source = kept(bundle, spans, ~doubled)
    standing_in = np.isin(source, path[twin[doubled & (distance > SAME_LINE_MM / 10)]])
    return Single(paths, np.isin(source, path[doubled]), standing_in)


def _parts(cubics: Points) -> tuple[Spans, Ints]:
    """The cubics cut at the anchors on them, and a number for the two anchors of each part."""
    anchors, which = np.unique(cubics[:, ::3], return_inverse=True)
    leader = np.arange(len(anchors))
    lower, higher = nearby.near_pairs(anchors, SAME_LINE_MM)
    np.minimum.at(leader, higher, lower)
    leaders, number = np.unique(leader, return_inverse=True)
    ends = number[which].reshape(-1, 2)
    hits = nearby.hits(anchors[leaders], cubics, SAME_LINE_MM, ends)

    cubic = np.append(np.arange(len(cubics)).repeat(2), hits.cubic)
    t = np.append(np.tile([0.0, 1.0], len(cubics)), hits.t.clip(1e-9, 1 - 1e-9))
    order = np.argsort(2 * cubic + t, kind="stable")
    cubic, t, anchor = cubic[order], t[order], np.append(ends, hits.point)[order]
    opens = np.flatnonzero(cubic[1:] == cubic[:-1])
    one, other = anchor[opens], anchor[opens + 1]
    between = np.minimum(one, other) * len(leaders) + np.maximum(one, other)
    return Spans(cubic[opens], t[opens], t[opens + 1], anchors[leaders[one]]), between


def _twins(parts: Points, between: Ints, by_rank: Ints, counts: Bools) -> tuple[Ints, Floats]:
    """For each part, one of higher rank that it lies on (or -1), and how far from it."""
    twin, distance = np.full(len(parts), -1), np.zeros(len(parts))
    left = by_rank[counts[by_rank]]
    left = left[np.argsort(between[left], kind="stable")]
    while len(left):  # more than once where different curves join the same two anchors
        leads = np.append(True, np.diff(between[left]) != 0)
        leader, left = left[leads].repeat(run_counts(leads))[~leads], left[~leads]
        apart = _apart(parts[left], parts[leader])
        same = apart <= SAME_LINE_MM
        twin[left[same]], distance[left[same]] = leader[same], apart[same]
        left = left[~same]
    return twin, distance


def _apart(parts: Points, others: Points) -> Floats:
    """How far each part strays from another that runs between the same ends, either way round."""
    forwards, backwards = (np.abs(parts - way).sum(axis=1) for way in (others, others[:, ::-1]))
    others = np.where((backwards < forwards)[:, None], others[:, ::-1], others)
    apart = np.abs(parts - others).max(axis=1)  # a bound, and enough for most
    unsure = np.flatnonzero(apart > SAME_LINE_MM / 10)
    row, t = unsure.repeat(len(PROBES)), np.tile(PROBES, len(unsure))
    low, high = np.maximum(t - 0.25, 0), np.minimum(t + 0.25, 1)
    _, misses = nearby.closest(bezier.evaluate(parts[row], t), others[row], low, high)
    apart[unsure] = misses.reshape(-1, len(PROBES)).max(axis=1)
    return np.asarray(apart)


def _worth_skipping(
    doubled: Bools, crumb: Bools, lengths: Floats, path: Ints, closed: Bools
) -> Bools:
    """Doubled runs that are long, or whose loss splits no path. Crumbs inside one go with it."""
    index = np.arange(len(path))
    first, last = (end[path] for end in run_ends(np.bincount(path)))
    before = np.maximum.accumulate(np.where(crumb, -1, index))
    after = np.minimum.accumulate(np.where(crumb, len(path), index)[::-1])[::-1]
    early, late = before < first, after > last
    padded = np.append(doubled, False)
    doubled = (early | padded[before]) & (late | padded[after]) & ~(early & late)

    sizes = run_counts((index == first) | np.append(True, doubled[1:] != doubled[:-1]))
    head, tail = run_ends(sizes)
    opens, ends = head == first[head], tail == last[tail]
    harmless = np.where(closed[path[head]], opens & ends, opens | ends)
    long = np.add.reduceat(lengths, head) >= SHORTEST_OVERLAP_MM
    return np.asarray(doubled & (long | harmless).repeat(sizes))
