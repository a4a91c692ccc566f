"""The order, direction and starting point of paths, for little travel between them.

A tour goes to the nearest path that may be cut, and is then improved by reversing stretches of it
(2-opt). It lists path ends: end 2p is the start of path p and end 2p + 1 its finish.
"""

from collections import defaultdict

import numpy as np

from sketchkin.files.cutting import nearby
from sketchkin.files.cutting.pieces import Nesting
from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Floats, Ints, Points
from sketchkin.geometry.bundle import Bundle, run_ends

LOOK_ALONG = 2  # free ends tried in each direction along each curve
MAX_ROUNDS = 30
ENOUGH_GAIN = 1e-3  # of the travel: a round that saves less is the last
REACH = 8  # a new link longer than this many mean links is not tried


def ordered(bundle: Bundle, nesting: Nesting, start: complex = 0) -> Bundle:
    """The paths in a good order from `start`, with contents before their rims."""
    tour = _nearest_first(bundle.ends.ravel(), nesting, start)
    for _ in range(1 + bundle.closed.any()):
        bundle = _reseamed(bundle, tour)
        tour = _untangled(tour, bundle.ends.ravel(), nesting)
    bundle = _reseamed(bundle, tour)
    path = tour[::2] // 2
    return bundle.take(path, (tour[::2] % 2 == 1) & ~bundle.closed[path])


class _FreeEnds:
    """The ends that may be gone to, marked along space-filling curves."""

    def __init__(self, ends: Points) -> None:
        self._ends: list[complex] = ends.tolist()
        self._curves = [
            (order.tolist(), np.argsort(order).tolist(), bytearray(len(ends)))
            for order in nearby.curve_orders(ends)
        ]

    def mark(self, path: int, free: bool) -> None:
        for _, place, marks in self._curves:
            marks[place[2 * path]] = marks[place[2 * path + 1]] = free

    def nearest(self, end: int) -> int | None:
        found = []
        for order, place, marks in self._curves:
            ahead = behind = place[end]
            for _ in range(LOOK_ALONG):
                if ahead >= 0 and (ahead := marks.find(1, ahead + 1)) >= 0:
                    found.append(order[ahead])
                if behind >= 0 and (behind := marks.rfind(1, 0, behind)) >= 0:
                    found.append(order[behind])
        ends, here = self._ends, self._ends[end]
        return min(found, key=lambda other: abs(ends[other] - here), default=None)


def _nearest_first(ends: Points, nesting: Nesting, start: complex) -> Ints:
    count, free = len(ends) // 2, _FreeEnds(np.append(ends, start))
    # Enclosures are numbered after the paths. Each waits for its contents, and rims for it.
    frees: dict[int, list[int]] = defaultdict(list)
    waits: dict[int, int] = defaultdict(int)
    rims = nesting.rims[np.isin(nesting.rims[:, 0], nesting.contents[:, 0])]
    steps = np.concatenate([nesting.contents[:, ::-1] + [0, count], rims + np.array([count, 0])])
    for earlier, later in steps.tolist():
        frees[earlier].append(later)
        waits[later] += 1

    def finish(node: int) -> None:
        for later in frees.get(node, ()):
            waits[later] -= 1
            if not waits[later]:
                free.mark(later, True) if later < count else finish(later)

    for path in range(count):
        free.mark(path, path not in waits)
    tour = [len(ends)]
    for _ in range(count):
        if (end := free.nearest(tour[-1])) is None:  # rounding has two paths wait for each other
            end = 2 * next(path for path in range(count) if waits[path] > 0)
            waits[end // 2] = 0
        free.mark(end // 2, False)
        finish(end // 2)
        tour += (end, end ^ 1)
    return np.array(tour[1:], np.intp)


def _links(points: Points) -> tuple[Points, Points]:
    """Where each move between paths leaves and arrives. The first and last lead nowhere."""
    return np.append(np.nan, points[1::2]), np.append(points[::2], np.nan)


def _length(one: Points, other: Points) -> Floats:
    return np.asarray(np.fmax(np.abs(one - other), 0))


def _untangled(tour: Ints, ends: Points, nesting: Nesting) -> Ints:
    count, every = len(tour) // 2, np.arange(len(tour) // 2 + 1)
    one, other = nearby.near_pairs(ends, REACH * _length(*_links(ends[tour])).mean())
    apart = np.abs(ends[one] - ends[other])
    for _ in range(MAX_ROUNDS):
        leave, arrive = _links(ends[tour])
        lengths, place = _length(leave, arrive), np.argsort(tour)
        link, side = (place + 1) // 2, place % 2
        # A reversal links two finishes and two starts, and gains only if one link gets shorter.
        hopeful = (side[one] == side[other]) & (
            apart < np.maximum(lengths[link][one], lengths[link][other])
        )
        a = np.concatenate([link[one[hopeful]], every, every])
        b = np.concatenate([link[other[hopeful]], 0 * every, 0 * every + count])
        low, high = np.minimum(a, b), np.maximum(a, b)
        gain = lengths[low] + lengths[high]
        gain -= _length(leave[low], leave[high]) + _length(arrive[low], arrive[high])
        allowed = (low < high) & (high <= _limits(link[::2] - side[::2], nesting)[low])
        best = np.flatnonzero(allowed & (gain > 1e-9))
        best = best[np.argsort(-gain[best])]
        if _reverse(tour, low[best], high[best], gain[best]) <= ENOUGH_GAIN * lengths.sum():
            break
    return tour


def _limits(position: Ints, nesting: Nesting) -> Ints:
    """For each position: how far a reversal from there may run and put no rim before contents."""
    count, (contents, rims) = len(position), nesting
    first_rim = np.full(max(contents[:, 0].max(initial=0), rims[:, 0].max(initial=0)) + 1, count)
    np.minimum.at(first_rim, rims[:, 0], position[rims[:, 1]])
    limits = np.full(count + 1, count)
    np.minimum.at(limits, position[contents[:, 1]], first_rim[contents[:, 0]])
    return np.minimum.accumulate(limits[::-1])[::-1]


def _reverse(tour: Ints, lows: Ints, highs: Ints, gains: Floats) -> float:
    """Make those reversals that are apart or nested, and so keep their gains. Gives the sum."""
    used, chosen = set(), []
    around = np.zeros(len(tour) // 2 + 1, np.uint32)  # a checksum of the stretches around each link
    for low, high, gain in zip(lows.tolist(), highs.tolist(), gains.tolist(), strict=True):
        if low not in used and high not in used and around[low] == around[high]:
            used |= {low, high}
            around[low:high] += hash((low, high)) % 2**32
            chosen.append((high - low, low, gain))
    for size, low, _ in sorted(chosen):
        stretch = tour[2 * low : 2 * (low + size)]
        stretch[:] = stretch[::-1]
    return float(sum(gain for *_, gain in chosen))


def _reseamed(bundle: Bundle, tour: Ints) -> Bundle:
    """Closed paths started at the anchor that is least out of the way."""
    if not bundle.closed.any():
        return bundle
    position = np.argsort(tour[::2] // 2)
    (owner, step), first = bezier.ragged_range(bundle.counts), run_ends(bundle.counts)[0]
    ends, turn = bundle.ends, np.zeros(len(first), np.intp)
    for parity in (0, 1, 0, 1):  # neighbours hold still meanwhile
        leave, arrive = _links(ends.ravel()[tour])
        moving = bundle.closed & (position % 2 == parity)
        rows = np.flatnonzero(moving[owner])
        anchors, at = bundle.cubics[rows, 0], position[owner[rows]]
        detour = _length(leave[at], anchors) + _length(anchors, arrive[at + 1])
        best = rows[np.lexsort((detour, owner[rows]))[run_ends(bundle.counts[moving])[0]]]
        ends[moving], turn[moving] = bundle.cubics[best, :1], step[best]
    rows = first[owner] + (step + turn[owner]) % bundle.counts[owner]
    return bundle._replace(cubics=bundle.cubics[rows])
