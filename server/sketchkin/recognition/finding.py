"""Finding the shape or symbol that the latest stroke completes, among the recent strokes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Bools, Points
from sketchkin.geometry.path import Path
from sketchkin.recognition.recogniser import READINGS, Answer, Recogniser
from sketchkin.recognition.sketch import Sketch, flattened

Marks = Sequence[Sequence[Path]]  # the paths of each stroke

MAX_RECENT = 12  # a star's outline takes ten strokes
SAMPLES = 40
# Gaps, in sizes of the larger stroke: within which two strokes may be one symbol, and within
# which the end of one meets the other, as the strokes of a shape do.
NEAR = 0.7
MEETING = 0.16
FEWER_STROKES_LEAD = 1.0  # the evidence by which a part must beat the whole that it is part of


class Found(NamedTuple):
    members: list[int]  # the strokes' indices
    answer: Answer


def find(recogniser: Recogniser, recent: Marks) -> Found:
    """The most strokes that make something together with the last, or else that one alone.

    Recent strokes that lie elsewhere are passed over, so a symbol may be drawn in between others.
    """
    lines = [flattened(paths) for paths in recent]
    near, meeting = _neighbours(lines)
    best, shape_found = None, False
    for members in _groups(near):
        alone = len(members) == 1
        as_shape = not shape_found and _reach(meeting, members) == members
        if not (as_shape or recogniser.symbols.learned):
            continue
        sketch = Sketch([line for index in members for line in lines[index]])
        answer = recogniser.read(sketch, READINGS if alone else 1, as_shape)
        if best is None:
            best = Found(members, answer) if answer.best or alone else None
        elif _overturns(answer, best.answer):
            best = Found(members, answer)
        shape_found = best is not None
    assert best is not None  # the last group is the one stroke
    return best


def _overturns(part: Answer, whole: Answer) -> bool:
    """A symbol with one stray stroke beside it is still nearly that symbol, but fits far worse."""
    return bool(
        part.best
        and whole.best
        and part.best.taught
        and part.best.evidence
        > whole.best.evidence + FEWER_STROKES_LEAD * (part.best.label != whole.best.label)
    )


def _neighbours(lines: Sequence[Sequence[Points]]) -> tuple[Bools, Bools]:
    """Which strokes lie near each other, and which meet."""
    points = np.array([polyline.resample(np.concatenate(mark), SAMPLES) for mark in lines])
    sizes = np.maximum(np.ptp(points.real, axis=1), np.ptp(points.imag, axis=1))
    scale = np.maximum(sizes[:, None], sizes)
    gaps = np.abs(points[:, None, :, None] - points[None, :, None, :]).min(axis=3)
    end_gaps = gaps[:, :, [0, -1]].min(axis=2)
    return gaps.min(axis=2) <= NEAR * scale, np.minimum(end_gaps, end_gaps.T) <= MEETING * scale


def _groups(near: Bools) -> list[list[int]]:
    """Going back in time, the strokes that hang together with the last; the largest set first."""
    groups = {tuple(_reach(near, list(range(first, len(near))))) for first in range(len(near))}
    return [list(group) for group in sorted(groups, key=len, reverse=True)]


def _reach(linked: Bools, among: list[int]) -> list[int]:
    """Those of some strokes that links lead to from the last of them."""
    links = linked[np.ix_(among, among)]
    reached = np.linalg.matrix_power(links, len(among))[-1]
    return [index for index, yes in zip(among, reached, strict=True) if yes]
