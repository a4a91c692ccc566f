"""Joining a skeleton's branches into long lines, going through junctions as a pen would."""

import cmath
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Points
from sketchkin.geometry.region import as_points
from sketchkin.scan.tracing.graph import Branch, End, ends_by_node, leaving

# Lengths are in widths of the pen.
TRIM = 1.5  # radii: this near a junction the skeleton is bent by the other lines
ARM = 3.0  # a branch's direction is measured over this much of it
WIDEST_JUNCTION = 4.0
LONGEST_OVERLAP = 9.0  # of two lines that cross, or meet, at a narrow angle
SKIP = 2.5  # the widest break that is mended
FORK = np.radians(65)
STRAIGHT = np.radians(50)  # the most that a line turns across a break
SMOOTH = np.radians(75)  # a line that turns more at a junction has its corner there


class Line(NamedTuple):
    points: Points
    closed: bool
    width: float


class _Port(NamedTuple):
    """Where a branch comes clear of its junction."""

    skipped: int  # points
    point: complex
    heading: complex  # away from the junction
    node: complex


Links = dict[End, tuple[End, list[complex]]]  # the end that each runs on to, and by way of what


def join(branches: dict[int, Branch], pen: float) -> list[Line]:
    ends = ends_by_node(branches)
    ports = {
        end: _port(leaving(branches, end), len(meeting) > 2, pen)
        for meeting in ends.values()
        for end in meeting
    }
    links: Links = {}
    _double_back(branches, ends, ports, links, pen)
    for meeting in _junctions(branches, ends, ports, links, pen):
        _pair_up(meeting, ports, links)
    free = [m[0] for m in ends.values() if len(m) == 1 and m[0][0] in branches]
    _mend(free, ports, links, pen)
    return _follow(branches, ports, links, pen)


def _port(branch: Branch, at_junction: bool, pen: float) -> _Port:
    points = branch.points
    skipped = min(round(TRIM * branch.radii[0]), (len(points) - 1) // 2) if at_junction else 0
    far = min(skipped + max(round(ARM * pen), 6), len(points) - 1)
    heading = points.item(far) - points.item(skipped if far - skipped > 3 else 0)
    return _Port(skipped, points.item(skipped), heading / (abs(heading) or 1), points.item(0))


def _angle(one: complex, other: complex) -> float:
    return abs(cmath.phase(one * other.conjugate()))


def _turn(one: _Port, other: _Port) -> float:
    """How far a pen turns in all, coming in by one port and going out by the other."""
    direct, chord = _angle(-one.heading, other.heading), other.point - one.point
    if abs(chord) < 3:
        return direct
    return (direct + _angle(-one.heading, chord) + _angle(chord, other.heading)) / 2


def _overlap(end: End, meeting: list[End], ports: dict[End, _Port], pen: float) -> float:
    """If the two other branches fork from this one, how far they would run on as one. Else 0."""
    if len(meeting) != 3:
        return 0
    one, other = (ports[prong].heading for prong in meeting if prong != end)
    spread = _angle(one, other)
    if spread > FORK or _angle(one + other, -ports[end].heading) > STRAIGHT:
        return 0
    return pen * min(0.5 + 0.9 / np.tan(spread / 2 + 0.01), LONGEST_OVERLAP)


def _double_back(
    branches: dict[int, Branch],
    ends: dict[int, list[End]],
    ports: dict[End, _Port],
    links: Links,
    pen: float,
) -> None:
    """A sharp V has the skeleton of a Y. The pen went down the stem and back."""
    for meeting in ends.values():
        for stem in meeting if len(meeting) == 3 else ():
            points, _, (_, far) = leaving(branches, stem)
            if len(ends[far]) == 1 and polyline.length(points) < _overlap(
                stem, meeting, ports, pen
            ):
                one, other = (prong for prong in meeting if prong != stem)
                _link(links, one, other, [points[-1]])
                del branches[stem[0]]
                meeting.clear()
                break


def _junctions(
    branches: dict[int, Branch],
    ends: dict[int, list[End]],
    ports: dict[End, _Port],
    links: Links,
    pen: float,
) -> list[list[End]]:
    """The ends that meet at each junction. One crossing is often two nodes and a bridge."""
    sets = {node: [node] for node, meeting in ends.items() if len(meeting) > 1}
    spans = dict.fromkeys(sets, 0.0)
    bridges = [(len(b.points), n) for n, b in branches.items() if all(k in sets for k in b.nodes)]
    for _, number in sorted(bridges):
        points, radii, (a, b) = branches[number]
        if len(points) > 2 * LONGEST_OVERLAP * pen:
            break
        length, one, other = polyline.length(points), sets[a], sets[b]
        span = spans[one[0]] + spans[other[0]] + length
        forks = (
            _overlap((number, 0), ends[a], ports, pen),
            _overlap((number, 1), ends[b], ports, pen),
        )
        crossing = all(forks) and length < sum(forks) and len(one) == len(other) == 1
        close = length < radii[0] + radii[-1] + 1 and span < WIDEST_JUNCTION * pen
        if a != b and (crossing or close):
            del branches[number]
            if one is not other:
                one.extend(other)
                sets.update(dict.fromkeys(other, one))
                spans[one[0]] = span
    meetings: dict[int, list[End]] = defaultdict(list)
    for node, members in sets.items():
        meetings[members[0]] += [end for end in ends[node] if end[0] in branches]
    return list(meetings.values())


def _link(links: Links, one: End, other: End, by_way_of: list[complex]) -> None:
    links[one], links[other] = (other, by_way_of), (one, by_way_of[::-1])


def _pair_up(meeting: list[End], ports: dict[End, _Port], links: Links) -> None:
    """The straightest pairs first. An end that is left over stops in the junction."""
    pairs = sorted((_turn(ports[a], ports[b]), a, b) for a, b in combinations(meeting, 2))
    for turn, a, b in pairs:
        if a not in links and b not in links:
            _link(links, a, b, [] if turn < SMOOTH else [ports[a].node, ports[b].node])


def _mend(free: list[End], ports: dict[End, _Port], links: Links, pen: float) -> None:
    """Join free ends that face each other across a skip of the pen."""
    tips = as_points(np.array([ports[end].point for end in free], complex))
    near = shapely.STRtree(tips).query(tips, "dwithin", (1 + SKIP) * pen + 2).T.tolist()
    pairs = sorted(
        (_turn(ports[free[a]], ports[free[b]]), free[a], free[b]) for a, b in near if a < b
    )
    for turn, a, b in pairs:
        if turn < STRAIGHT and a not in links and b not in links:
            _link(links, a, b, [])


def _follow(
    branches: dict[int, Branch], ports: dict[End, _Port], links: Links, pen: float
) -> list[Line]:
    """Walk the links: from each end that has none, and then round the loops."""
    starts = sorted(((n, side) for n in branches for side in (0, 1)), key=links.__contains__)
    lines, done = [], set()
    for start in starts:
        runs, radii, end = [], [], start
        while end[0] not in done:
            done.add(end[0])
            branch, far = leaving(branches, end), (end[0], 1 - end[1])
            head, tail = (ports[e].skipped if e in links else 0 for e in (end, far))
            end, by_way_of = links.get(far, (far, []))
            runs += [branch.points[head : len(branch.points) - tail], np.array(by_way_of, complex)]
            radii.append(branch.radii)
        if runs:
            points, width = np.concatenate(runs), 2 * float(np.median(np.concatenate(radii)))
            if polyline.length(points) < width / 2 + 1:  # a dot
                lines.append(Line(points.mean(keepdims=True), False, width))
            else:
                lines.append(Line(points, start in links, width))
    return lines
