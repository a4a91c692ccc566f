"""The parts of one example of a symbol."""

from collections.abc import Sequence

import numpy as np

from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Points, dot, unit
from sketchkin.recognition.alignment import Cloud
from sketchkin.recognition.primitives import Primitives, split
from sketchkin.recognition.sketch import DOT_SIZE, Sketch

MAX_PARTS = 24
SHORTEST_PART = 0.09  # of the sketch's size, as are the next three
JOIN_GAP = 0.06
RETRACE_GAP = 0.04
FINEST_SPLIT = 0.4
JOIN_TURN = np.pi / 4


def parts_of(sketch: Sketch, cloud: Cloud) -> Primitives:
    """The sketch's segments and arcs, longest first, without hooks and lines drawn twice."""
    lines = [_from_a_corner(line) for line in _continued(sketch.strokes)]
    tops = np.array([ring[:-1].mean() - 0.5j * DOT_SIZE for ring in sketch.dots], np.complex128)
    rings = Primitives(tops, np.full_like(tops, np.pi * DOT_SIZE), np.full(len(tops), 2 * np.pi))
    parts = Primitives.joined([*(split(line, 1.0)[0] for line in lines), rings])
    kept: list[int] = []
    for index in np.argsort(-parts.length).tolist():
        points = parts.taken(np.array([index])).points_at(np.linspace(-0.4, 0.4, 5))
        gaps = parts.taken(np.array(kept, np.intp)).distances_to(points).min(axis=0, initial=1)
        if not kept or (parts.length[index] > SHORTEST_PART and gaps.max() > RETRACE_GAP):
            kept.append(index)
    middle, heading, sweep = parts.taken(np.array(kept[:MAX_PARTS]))
    return Primitives((middle - cloud.centre) / cloud.radius, heading / cloud.radius, sweep)


def count_primitives(sketch: Sketch) -> int:
    """Each stroke is split in as much detail as if it stood alone, so that small things count."""
    lines = _continued(sketch.strokes)
    sizes = [max(Box.around(line).size, FINEST_SPLIT) for line in lines]
    return sum(len(split(*pair)[0].middle) for pair in zip(lines, sizes, strict=True))


def _continued(strokes: Sequence[Points]) -> list[Points]:
    """Join strokes that carry on from one another, so that a lifted pen splits no part."""
    lines = list(strokes)
    while len(lines) > 1:
        ways = [way for line in lines for way in (line, line[::-1])]
        starts = np.array([way[0] for way in ways])
        leaving = unit(np.array([way[:5][-1] for way in ways]) - starts)
        stroke = np.arange(len(ways)) // 2
        opposed = dot(leaving[:, None], leaving) < -np.cos(JOIN_TURN)
        gaps = np.where(opposed & (stroke[:, None] < stroke), np.abs(starts[:, None] - starts), 1)
        first, second = np.unravel_index(gaps.argmin(), gaps.shape)
        if gaps[first, second] > JOIN_GAP:
            break
        lines[stroke[first]] = np.append(ways[first][::-1], ways[second])
        del lines[stroke[second]]
    return lines


def _from_a_corner(line: Points) -> Points:
    """Start a closed line at its sharpest corner, so that the seam splits no side."""
    if abs(line[0] - line[-1]) > JOIN_GAP:
        return line
    bends = unit(np.roll(line, -3) - line) * unit(line - np.roll(line, 3)).conj()
    ring = np.roll(line, -int(bends.real.argmin()))
    return np.append(ring, ring[0])
