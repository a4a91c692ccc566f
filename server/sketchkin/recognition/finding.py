"""Finding the shape or symbol that the latest stroke completes, among the recent strokes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Bools
from sketchkin.recognition.ink import is_legible
from sketchkin.recognition.recogniser import Answer, Recogniser
from sketchkin.recognition.sketch import Lines, Sketch

Marks = Sequence[Lines]  # the lines of each stroke, oldest first

MAX_RECENT = 12  # a star's outline takes ten strokes
SAMPLES = 24
# Gaps, in sizes of the larger stroke: within which two strokes may be one symbol, and within
# which the end of one meets the other, as the strokes of a shape do.
NEAR = 0.7
MEETING = 0.16
FEWER_STROKES_LEAD = 1.0  # the evidence by which a part must beat the whole that it is part of


class Found(NamedTuple):
    members: list[int]  # the strokes' indices
    answer: Answer


def find(recogniser: Recogniser, recent: Marks, count: int = 1) -> Found:
    """The most strokes that make something together with the last, or else that one alone.

    Recent strokes that lie elsewhere are passed over, so a symbol may be drawn in between others.
    `count` is as in `Recogniser.read`.
    """
    near, meeting = _neighbours(recent)
    best = Found([len(recent) - 1], Answer([], False))
    for members in _groups(near):
        lines = [line for index in members for line in recent[index]]
        as_shape = not best.answer.best and _reach(meeting, members) == members
        if (as_shape or recogniser.symbols.learned) and is_legible(lines):
            answer = recogniser.read(Sketch(lines), count if len(members) == 1 else 1, as_shape)
            if (
                _overturns(answer, best.answer)
                if best.answer.best
                else answer.best or len(members) == 1
            ):
                best = Found(members, answer)
    return best


def divide(recogniser: Recogniser, marks: Marks) -> Iterator[Found]:
    """Share out all the strokes, going back from the last, since that one completes a figure."""
    left = list(range(len(marks)))
    while left:
        recent = left[-MAX_RECENT:]
        members, answer = find(recogniser, [marks[index] for index in recent])
        yield Found([recent[index] for index in members], answer)
        left[-MAX_RECENT:] = [index for i, index in enumerate(recent) if i not in members]


def _overturns(part: Answer, whole: Answer) -> bool:
    """A symbol with one stray stroke beside it is still nearly that symbol, but fits far worse."""
    if not (part.best and whole.best and part.best.taught):
        return False
    lead = FEWER_STROKES_LEAD * (part.best.label != whole.best.label)
    return part.best.evidence > whole.best.evidence + lead


def _neighbours(marks: Marks) -> tuple[Bools, Bools]:
    """Which strokes lie near each other, and which meet."""
    points = np.array([polyline.resample(np.concatenate(mark), SAMPLES) for mark in marks])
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
