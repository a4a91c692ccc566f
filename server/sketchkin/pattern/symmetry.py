"""Turning the exact copies of mirror and radial drawing into variations."""

from collections.abc import Sequence

import numpy as np

from sketchkin.geometry.affine import Affine
from sketchkin.geometry.bezier import Points
from sketchkin.geometry.drawing import Stroke, bounds

SAME_MM = 0.01  # a copy that is further than this from a true one has been edited
PINNED_CHORD = 0.3  # of a stroke's size. Ends that lie nearer say too little of its direction


def copy_map(original: Sequence[Stroke], copy: Sequence[Stroke]) -> Affine | None:
    """The turn or reflection that made the copy, unless either has been reshaped since."""
    source, target = _points(original), _points(copy)
    if len(source) != len(target):
        return None
    for points, make in ((source, Affine.similarity), (source.conj(), _reflection)):
        table = np.column_stack([points, np.ones(len(points))])
        factor, shift = np.linalg.lstsq(table, target)[0].tolist()
        if np.abs(points * factor + shift - target).max() < SAME_MM:
            return make(factor, shift)
    return None


def pinned(variation: Sequence[Stroke], original: Sequence[Stroke]) -> Sequence[Stroke]:
    """Give a varied line the ends of its original, so that mirrored halves still meet."""
    old, new = ([path for stroke in s for path in stroke.paths] for s in (original, variation))
    if len(old) != 1 or len(new) != 1 or old[0].closed:
        return variation
    (start, end), (new_start, new_end) = (path.anchors[[0, -1]].tolist() for path in (*old, *new))
    if min(abs(end - start), abs(new_end - new_start)) < PINNED_CHORD * bounds(original).size:
        return variation
    factor = (end - start) / (new_end - new_start)
    path = new[0].transformed(Affine.similarity(factor, start - new_start * factor))
    return [Stroke((path,), variation[0].style)]


def _reflection(factor: complex, shift: complex) -> Affine:
    """Flip top to bottom, and then go on as `Affine.similarity` does."""
    return Affine(factor.real, factor.imag, factor.imag, -factor.real, shift.real, shift.imag)


def _points(strokes: Sequence[Stroke]) -> Points:
    paths = [path for stroke in strokes for path in stroke.paths]
    return np.concatenate([path.anchors + h for path in paths for h in (0, path.handles_out)])
