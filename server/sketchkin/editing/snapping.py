"""Putting a clean form in the place of the strokes that drew it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from sketchkin.editing.document import Change, Document, Entry
from sketchkin.editing.pen import keep_pinned
from sketchkin.geometry.drawing import Stroke, Style, new_id
from sketchkin.geometry.outline import width_factor
from sketchkin.geometry.path import Path


class Snap(NamedTuple):
    ink: Sequence[Entry]
    form: Sequence[Path]
    fill: str | None = None  # for ink that has none because the hand did not quite close it

    def strokes(self, group_sizes: Counter[str]) -> list[Stroke]:
        """A stroke for each path, grouped, and styled like the largest of the old ones."""
        model = max(self.ink, key=lambda entry: entry.box.size).stroke
        fill = model.style.fill or self.fill
        style = replace(model.style, width=_mean_width(model))
        # A group of nothing but this ink goes with it, or each snap would nest one more.
        inside = Counter(group for entry in self.ink for group in entry.stroke.groups)
        groups = tuple(group for group in model.groups if inside[group] < group_sizes[group])
        groups += (new_id(),) if len(self.form) > 1 else ()
        ids = [self.ink[-1].stroke.id, *(new_id() for _ in self.form[1:])]
        return [
            replace(model, paths=(path,), style=_filled(style, fill, path), id=id_, groups=groups)
            for id_, path in zip(ids, self.form, strict=True)
        ]


def snapping(document: Document, snaps: Iterable[Snap]) -> Change:
    gone: list[Entry] = []
    put: list[Entry] = []
    heirs: dict[str, list[Stroke]] = {}
    group_sizes = Counter(g for entry in document.entries.values() for g in entry.stroke.groups)
    for snap in snaps:
        strokes = snap.strokes(group_sizes)
        # The first path is the longest, so it goes lowest, where its fill hides none of the rest.
        heights = snap.ink[-1].z + 1e-6 * np.arange(len(strokes))
        gone += snap.ink
        put += map(Entry, heights.tolist(), strokes, strict=True)
        heirs |= {entry.stroke.id: strokes for entry in snap.ink}
    return Change.removing(gone) | Change.putting(put) | keep_pinned(document, heirs)


def _mean_width(stroke: Stroke) -> float:
    pressure = stroke.paths[0].pressure
    return stroke.style.width * (1 if pressure is None else float(width_factor(pressure).mean()))


def _filled(style: Style, fill: str | None, path: Path) -> Style:
    if path.closed:
        return replace(style, fill=fill)
    return replace(style, colour=style.colour or fill, fill=None)
