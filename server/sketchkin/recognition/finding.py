"""Finding the shape or symbol that the latest stroke completes, among the recent strokes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Bools, Points
from sketchkin.recognition.features import glimpses
from sketchkin.recognition.ink import is_legible
from sketchkin.recognition.recogniser import Answer, Recogniser
from sketchkin.recognition.sketch import Lines, Sketch

Marks = Sequence[Lines]  # the lines of each stroke, oldest first

MAX_RECENT = 12  # a star's outline takes ten strokes
SAMPLES = 33
# Gaps, in sizes of the larger stroke: within which two strokes may be one symbol, and within
# which the end of one meets the other, as the strokes of a shape do.
NEAR = 0.9
MEETING = 0.16
# A part, such as the bar of an H, beats only a whole with less evidence than this, by this much.
DOUBTFUL = 0.5
FEWER_STROKES_LEAD = 0.7


class Found(NamedTuple):
    members: list[int]  # the strokes' indices
    answer: Answer


def find(recogniser: Recogniser, recent: Marks, count: int = 1) -> Found:
    """The most strokes that make something together with the last, or else that one alone.

    Recent strokes that lie elsewhere are passed over, so a symbol may be drawn in between others.
    `count` is as in `Recogniser.read`.
    """
    points = np.array([polyline.resample(np.concatenate(mark), SAMPLES) for mark in recent])
    near, meeting = _neighbours(points)
    groups, symbols = _groups(near), recogniser.symbols
    promising = symbols.promising(glimpses(points, groups)) if symbols.learned else {}
    best, looks_to_beat = Found([len(recent) - 1], Answer([], False)), 0.0
    for index, group in enumerate(groups):
        members = np.flatnonzero(group).tolist()
        lines = [line for member in members for line in recent[member]]
        as_shape = not best.answer.best and bool((_reach(meeting, group) == group).all())
        as_symbol = promising.get(index, 0) > looks_to_beat
        if (as_shape or as_symbol) and is_legible(lines):
            answer = recogniser.read(Sketch(lines), count, as_shape, as_symbol)
            if _overturns(answer, best.answer):
                best = Found(members, answer)
                looks_to_beat = promising.get(index, 0) if answer.best else 0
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
    if not whole.best:
        return bool(part.best) or (part.unsure and not whole.unsure)
    if not (part.best and part.best.taught):
        return False
    # A symbol with one stray stroke beside it is still nearly that symbol, but fits far worse.
    if part.best.label == whole.best.label:
        return part.best.evidence > whole.best.evidence
    return whole.best.evidence < min(DOUBTFUL, part.best.evidence - FEWER_STROKES_LEAD)


def _neighbours(points: Points) -> tuple[Bools, Bools]:
    """Which strokes lie near each other, and which meet."""
    sizes = np.maximum(np.ptp(points.real, axis=1), np.ptp(points.imag, axis=1))
    scale = np.maximum(sizes[:, None], sizes)
    few = points[:, ::4]
    gaps = np.abs(few[:, None, :, None] - few[None, :, None]).min(axis=(2, 3))
    end_gaps = np.abs(points[:, None, [0, -1], None] - points[None, :, None]).min(axis=(2, 3))
    return gaps <= NEAR * scale, np.minimum(end_gaps, end_gaps.T) <= MEETING * scale


def _groups(near: Bools) -> Bools:
    """Going back in time, the strokes that hang together with the last; the largest set first."""
    groups = np.unique([_reach(near, since) for since in np.tri(len(near), dtype=bool).T], axis=0)
    return np.asarray(groups[np.argsort(-groups.sum(axis=1))])


def _reach(linked: Bools, among: Bools) -> Bools:
    """Those of some strokes that links lead to from the last stroke."""
    return np.asarray(np.linalg.matrix_power(linked & among & among[:, None], len(among))[-1])
