"""The edits that act on selected strokes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Literal

import numpy as np
from msgspec import UNSET, DecodeError, Meta, Struct, UnsetType
from msgspec.structs import replace

from sketchkin.editing.document import MAX_STROKES, Change, Document, Entry
from sketchkin.editing.pen import overlap
from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.codec import Coordinate
from sketchkin.geometry.drawing import FIRST_LAYER, Colour, Id, Millimetres, Stroke, bounds, new_id

Ids = Annotated[tuple[Id, ...], Meta(max_length=MAX_STROKES)]
Factor = Annotated[float, Meta(ge=-1e9, le=1e9)]  # any bound refuses NaN and infinity


class Selection(Struct, frozen=True):
    ids: Ids

    def updating(self, document: Document, update: Callable[[Stroke], Stroke]) -> Change:
        """Replace each stroke that can be edited, unless `update` gives the same one back."""
        pairs = ((entry, update(entry.stroke)) for entry in document.editable(self.ids))
        return Change.putting(Entry(old.z, new) for old, new in pairs if new is not old.stroke)


class Remove(Selection, frozen=True):
    def apply(self, document: Document) -> Change:
        return Change.removing(document.editable(self.ids))


class Transform(Selection, frozen=True):
    matrix: tuple[Factor, Factor, Factor, Factor, Factor, Factor]
    copy: bool = False

    def apply(self, document: Document) -> Change:
        affine = Affine(*self.matrix)
        if not self.copy:
            return self.updating(document, lambda stroke: stroke.transformed(affine))
        moved = (entry.stroke.transformed(affine) for entry in document.editable(self.ids))
        return document.adding(copies(moved))


class StylePatch(Struct, frozen=True):
    colour: Colour | UnsetType | None = UNSET
    width: Millimetres | UnsetType = UNSET
    fill: Colour | UnsetType | None = UNSET


class Restyle(Selection, frozen=True):
    style: StylePatch

    def apply(self, document: Document) -> Change:
        return self.updating(document, self._restyled)

    def _restyled(self, stroke: Stroke) -> Stroke:
        style = replace(stroke.style, **codec.to_builtins(self.style))
        if not (stroke.style.fill or any(path.closed for path in stroke.paths)):
            style = replace(style, fill=None)
        if not (style.colour or style.fill):  # it could never be seen or picked again
            style = replace(style, colour=stroke.style.colour or stroke.style.fill)
        return stroke if style == stroke.style else replace(stroke, style=style)


class Group(Selection, frozen=True):
    def apply(self, document: Document) -> Change:
        group = new_id()
        return self.updating(document, lambda s: replace(s, groups=(group, *s.groups)))


class Ungroup(Selection, frozen=True):
    def apply(self, document: Document) -> Change:
        return self.updating(document, lambda s: replace(s, groups=s.groups[1:]) if s.groups else s)


class Lock(Selection, frozen=True):
    locked: bool

    def apply(self, document: Document) -> Change:
        locked = self.locked
        return self.updating(
            document, lambda s: s if s.locked == locked else replace(s, locked=locked)
        )


class ToLayer(Selection, frozen=True):
    layer: Id

    def apply(self, document: Document) -> Change:
        if all(layer.id != self.layer for layer in document.parts.layers):
            raise InputError("That layer has been removed.")
        return self.updating(document, lambda stroke: replace(stroke, layer=self.layer))


class Order(Selection, frozen=True):
    to: Literal["front", "forward", "backward", "back"]

    def apply(self, document: Document) -> Change:
        chosen = document.editable(self.ids)
        if not chosen:
            return Change()
        # Heights are negated for a move down, which makes it a move up.
        sign = 1 if self.to in ("front", "forward") else -1
        ids, layers = set(self.ids), {entry.stroke.layer for entry in chosen}
        others = [e for i, e in document.entries.items() if i not in ids]
        lowest = min(sign * entry.z for entry in chosen)
        above = [e for e in others if sign * e.z >= lowest and e.stroke.layer in layers]
        if self.to in ("front", "back"):
            floor = max((sign * entry.z for entry in above), default=None)
        else:
            # One step goes past the next stroke that overlaps, or nothing would seem to happen.
            box = _painted_box(chosen)
            in_the_way = (sign * e.z for e in above if overlap(_painted_box([e]), box))
            floor = min(in_the_way, default=None)
        if floor is None:
            return Change()
        ceiling = min((sign * e.z for e in others if sign * e.z > floor), default=floor + 1)
        heights = np.sort(sign * np.linspace(floor, ceiling, len(chosen) + 2)[1:-1]).tolist()
        return Change.putting(Entry(z, e.stroke) for z, e in zip(heights, chosen, strict=True))


def _painted_box(entries: Sequence[Entry]) -> Box:
    boxes = (entry.box.padded(entry.stroke.style.width / 2) for entry in entries)
    left, top, right, bottom = zip(*boxes, strict=True)
    return Box(min(left), min(top), max(right), max(bottom))


class Clip(Struct, frozen=True, tag="sketchkin-strokes-1"):
    strokes: tuple[Stroke, ...]


class Placing(Struct, frozen=True, kw_only=True):
    """Adds copies of strokes from elsewhere, where they were or centred on a point."""

    layer: Id = FIRST_LAYER
    at: tuple[Coordinate, Coordinate] | None = None

    def placing(self, document: Document, strokes: Sequence[Stroke]) -> Change:
        if self.at and strokes:
            shift = Affine.similarity(shift=complex(*self.at) - bounds(strokes).centre)
            strokes = [stroke.transformed(shift) for stroke in strokes]
        return document.adding(copies(strokes), self.layer)


class Paste(Placing, frozen=True):
    clip: str

    def apply(self, document: Document) -> Change:
        try:
            return self.placing(document, codec.decode(self.clip, Clip).strokes)
        except DecodeError as error:
            raise InputError("The clipboard holds no strokes. Copy some first.") from error


def copies(strokes: Iterable[Stroke]) -> list[Stroke]:
    """The strokes under new ids, in groups of their own."""
    renamed: dict[str, str] = {}
    return [
        replace(s, id=new_id(), groups=tuple(renamed.setdefault(g, new_id()) for g in s.groups))
        for s in strokes
    ]
