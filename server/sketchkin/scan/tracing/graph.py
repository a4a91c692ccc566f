"""A skeleton as branches that run between junctions and free ends, with its spurs pruned."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Bools, Floats, Points

SPUR = 1.3  # a twig that reaches less than this many radii from its junction is a bump in the edge


class Branch(NamedTuple):
    points: Points
    radii: Floats  # of the ink at each point
    nodes: tuple[int, int]  # where it starts and stops; a ring or a dot has the same node twice

    def turned(self) -> Branch:
        return Branch(self.points[::-1], self.radii[::-1], self.nodes[::-1])


End = tuple[int, int]  # a branch's number, and 0 for its start or 1 for its stop


def ends_by_node(branches: dict[int, Branch]) -> dict[int, list[End]]:
    ends = defaultdict(list)
    for number, branch in branches.items():
        for side, node in enumerate(branch.nodes):
            ends[node].append((number, side))
    return ends


def leaving(branches: dict[int, Branch], end: End) -> Branch:
    """The branch, running away from that end."""
    return branches[end[0]].turned() if end[1] else branches[end[0]]


def branches_of(skeleton: Bools, radii: NDArray[np.float32]) -> dict[int, Branch]:
    y, x = np.nonzero(skeleton)
    points, reach = x + 1j * y, radii[y, x].astype(float)
    runs = _runs(_neighbours(skeleton))
    branches = {n: Branch(points[run], reach[run], (run[0], run[-1])) for n, run in enumerate(runs)}
    for _ in range(2):  # pruning two twigs can leave a third
        _prune(branches)
        _splice(branches)
    return branches


def _neighbours(skeleton: Bools) -> list[list[int]]:
    """Each pixel's links. A diagonal that cuts a corner is none: it would make a junction."""
    y, x = np.nonzero(skeleton)
    numbers = np.zeros(skeleton.shape, np.int32)
    numbers[y, x] = np.arange(len(x))
    links: list[list[int]] = [[] for _ in x]
    for dy, dx in (0, 1), (1, 0), (1, 1), (1, -1):
        linked = skeleton[y + dy, x + dx]
        if dx and dy:
            linked &= ~skeleton[y + dy, x] & ~skeleton[y, x + dx]
        others = numbers[y[linked] + dy, x[linked] + dx].tolist()
        for one, other in zip(np.flatnonzero(linked).tolist(), others, strict=True):
            links[one].append(other)
            links[other].append(one)
    return links


def _runs(links: list[list[int]]) -> list[list[int]]:
    """Walk each link once: first from every node, then round the rings that are left."""
    is_node = [len(own) != 2 for own in links]
    runs = [[pixel] for pixel, own in enumerate(links) if not own]
    for start in sorted(range(len(links)), key=is_node.__getitem__, reverse=True):
        while links[start]:
            run = [start]
            while len(run) == 1 or not (is_node[run[-1]] or run[-1] == start):
                run.append(links[run[-1]].pop())
                links[run[-1]].remove(run[-2])
            runs.append(run)
    return runs


def _prune(branches: dict[int, Branch]) -> None:
    ends = ends_by_node(branches)
    for meeting in ends.values():
        if len(meeting) < 3:
            continue
        twigs = []
        for end in meeting:
            if end[0] not in branches:
                continue
            points, radii, (node, far) = leaving(branches, end)
            if len(points) < 4 * radii[0] + 4:
                length = polyline.length(points)
                spur = len(ends[far]) == 1 and length + radii[-1] < SPUR * radii[0] + 2.5
                if spur or (far == node and length < 2 * radii[0] + 3):
                    twigs.append((length, end[0]))
        for _, number in sorted(set(twigs))[: len(meeting) - 1]:
            del branches[number]


def _splice(branches: dict[int, Branch]) -> None:
    """Make one branch of each two that meet with no third."""
    ends = ends_by_node(branches)
    for meeting in ends.values():
        if len(meeting) != 2 or meeting[0][0] == meeting[1][0]:
            continue
        (kept, kept_side), (gone, gone_side) = meeting
        first, second = leaving(branches, meeting[0]).turned(), leaving(branches, meeting[1])
        start, stop = ends[first.nodes[0]], ends[second.nodes[1]]
        at_start, at_stop = start.index((kept, 1 - kept_side)), stop.index((gone, 1 - gone_side))
        start[at_start], stop[at_stop] = (kept, 0), (kept, 1)
        points = np.append(first.points, second.points[1:])
        radii = np.append(first.radii, second.radii[1:])
        branches[kept] = Branch(points, radii, (first.nodes[0], second.nodes[1]))
        del branches[gone]
