"""The edits of the pen and the eraser."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from sketchkin.editing.document import Change, Document, Entry, SelectionSource
from sketchkin.errors import InputError
from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Points, from_xy
from sketchkin.geometry.codec import Coordinate, Pressure
from sketchkin.geometry.drawing import FIRST_LAYER, Id, Millimetres, Stroke, Style
from sketchkin.geometry.erase import Eraser
from sketchkin.geometry.ink import ink_path

MAX_SAMPLES = 200_000  # a quarter of an hour of a stylus that is never lifted
MIN_PIXEL_MM = 1e-4  # the precision of a stored stroke


class Trail(Struct, frozen=True, kw_only=True):
    """Where the pointer went, as x, y, x, y, ..."""

    points: list[Coordinate]
    pressure: list[Pressure] | None = None

    def __post_init__(self) -> None:
        if len(self.points) > 2 * MAX_SAMPLES:
            raise InputError(f"One stroke holds up to {MAX_SAMPLES:,} points. Lift the pen sooner.")
        if len(self.points) % 2:
            raise ValueError("Each point needs an x and a y")
        if self.pressure is not None and 2 * len(self.pressure) != len(self.points):
            raise ValueError("Each point needs one pressure")

    @property
    def line(self) -> Points:
        return from_xy(np.reshape(self.points, (-1, 2)))


class Draw(Trail, frozen=True):
    id: Id
    pixel: Millimetres
    style: Style = Style()
    layer: Id = FIRST_LAYER

    def apply(self, document: Document) -> Change:
        if not self.points or self.id in document.entries:
            return Change()
        pressure = None if self.pressure is None else np.array(self.pressure)
        path = ink_path(self.line, pressure, self.style.width, max(self.pixel, MIN_PIXEL_MM))
        style = self.style
        if not path.closed:
            style = replace(style, colour=style.colour or style.fill, fill=None)
        return document.adding([Stroke((path,), style, self.id)], self.layer)


class Erase(Trail, frozen=True):
    radius: Millimetres
    whole: bool = False

    def apply(self, document: Document) -> Change:
        if not self.points:
            return Change()
        eraser, reach = Eraser(self.line, self.radius), Box.around(self.line).padded(self.radius)
        near = (
            stroke_id
            for stroke_id, entry in document.entries.items()
            if overlap(entry.box.padded(entry.stroke.style.width), reach)
        )
        touched = [entry for entry in document.editable(near) if eraser.touches(entry.stroke)]
        if self.whole:
            return Change.removing(touched)
        pieces = {entry.stroke.id: eraser.cut(entry.stroke) for entry in touched}
        left = (Entry(entry.z, piece) for entry in touched for piece in pieces[entry.stroke.id])
        return Change.removing(touched) | Change.putting(left) | keep_pinned(document, pieces)


def overlap(a: Box, b: Box) -> bool:
    return a.left <= b.right and b.left <= a.right and a.top <= b.bottom and b.top <= a.bottom


def keep_pinned(document: Document, pieces: dict[str, list[Stroke]]) -> Change:
    """The pieces of a stroke that was pinned as the example stay in the example."""
    sources = list(document.parts.sources)
    for i, source in enumerate(sources):
        if isinstance(source, SelectionSource):
            new = [piece.id for old in source.ids for piece in pieces.get(old, [])]
            sources[i] = SelectionSource(tuple(dict.fromkeys([*source.ids, *new])))
    changed = tuple(sources) != document.parts.sources
    return Change(parts={"sources": tuple(sources)} if changed else {})
