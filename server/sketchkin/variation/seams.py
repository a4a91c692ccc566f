"""Seams: where a closed path should start, so that no repeat in it is cut in two."""

import numpy as np

from sketchkin.geometry.bezier import unit
from sketchkin.geometry.path import Path
from sketchkin.geometry.polyline import arc_lengths
from sketchkin.variation.beads import string, thread
from sketchkin.variation.runs import find_runs

HOLLOW = 0.5  # a closed outline has a hollow if it dips this far inside its neighbours


def reseamed(path: Path) -> Path:
    """A ring of petals starts best between two; a row of crests, on its outline's calm side."""
    if not path.closed or path.span < 4:
        return path
    ring = path.anchors
    along = arc_lengths(np.append(ring, ring[0]))
    along, lap = along[:-1], along[-1]
    before, after = (
        np.interp(along + side * lap / 30, along, ring, period=lap) for side in (-1, 1)
    )
    winding = np.sign((ring.conj() * np.roll(ring, -1)).imag.sum())
    depth = winding * ((ring - before) * unit(after - before).conj()).imag
    hollows = along[depth > HOLLOW]
    if not len(hollows):
        return path
    calm = np.abs((along[:, None] - hollows + lap / 2) % lap - lap / 2).min(axis=1)
    return max((_rolled(path, int(score.argmax())) for score in (depth, calm)), key=_units)


def _rolled(path: Path, first: int) -> Path:
    anchors, handles_in, handles_out = (
        np.roll(a, -first) for a in (path.anchors, path.handles_in, path.handles_out)
    )
    pressure = None if path.pressure is None else np.roll(path.pressure, -first)
    return Path(anchors, handles_in, handles_out, True, pressure)


def _units(path: Path) -> int:
    return max((len(run.cuts) for run in find_runs(string([thread(path)]))), default=0)
