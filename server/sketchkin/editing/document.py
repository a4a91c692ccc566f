"""The document that windows edit, and the one form that every change to it takes."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from msgspec import Struct, ValidationError, field
from msgspec.structs import replace

from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import extreme_points, xy
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import MAX_REACH_MM, Drawing, Id, Layer, Name, Page, Stroke, bounds
from sketchkin.pattern.design import Pattern
from sketchkin.pattern.placement import Arrangement

MAX_STROKES = 100_000
MAX_POINTS = 3_000_000  # anchors; or each copy of a selection could double the memory
STROKE_BYTES = 1500  # its arrays' headers, its style and its ids
POINT_BYTES = 56  # an anchor, two handles and a pressure


class Entry(Struct, frozen=True, eq=False, dict=True):
    """A stroke and its height in the stack, which it keeps when it is removed and put back."""

    z: float
    stroke: Stroke

    @cached_property
    def box(self) -> Box:
        return bounds([self.stroke])


def measure(entries: Iterable[Entry]) -> None:
    """Work out many entries' `box` at once, which takes a twentieth of the time."""
    if new := [entry for entry in entries if "box" not in vars(entry)]:
        bundle, owner = Bundle.of_strokes([entry.stroke for entry in new])
        points = xy(extreme_points(bundle.cubics)).reshape(len(bundle.cubics), -1, 2)
        first = np.searchsorted(owner[bundle.owner], range(len(new)))
        low = np.minimum.reduceat(points.min(axis=1), first)
        high = np.maximum.reduceat(points.max(axis=1), first)
        for entry, sides in zip(new, np.hstack([low, high]).tolist(), strict=True):
            vars(entry)["box"] = Box(*sides)


class PageSource(Struct, frozen=True, tag="page", tag_field="kind"):
    """All of the user's own visible ink that no other source holds."""


class SelectionSource(Struct, frozen=True, tag="selection", tag_field="kind"):
    ids: tuple[Id, ...]


class CopiedSource(Struct, frozen=True, eq=False, tag="copy", tag_field="kind"):
    label: Name
    strokes: tuple[Stroke, ...]


Source = PageSource | SelectionSource | CopiedSource


class Favourite(Struct, frozen=True, eq=False):
    key: Id
    strokes: tuple[Stroke, ...]


class Parts(Struct, frozen=True, eq=False):
    """All but the strokes. Each is stored and undone whole; a new one needs only a default."""

    name: Name = "Untitled"
    page: Page = Page()
    layers: tuple[Layer, ...] = (Layer(),)
    sources: tuple[Source, ...] = (PageSource(),)
    favourites: tuple[Favourite, ...] = ()
    pattern: Pattern = field(default_factory=Pattern)
    arrangement: Arrangement = field(default_factory=Arrangement)


class Change(Struct, frozen=True, eq=False):
    """New values for strokes, by id (None removes one), and for fields of `Parts`, by name."""

    entries: dict[str, Entry | None] = field(default_factory=dict)
    parts: dict[str, Any] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.entries or self.parts)

    def __or__(self, later: Change) -> Change:
        return Change(self.entries | later.entries, self.parts | later.parts)

    @classmethod
    def putting(cls, entries: Iterable[Entry]) -> Change:
        return cls({entry.stroke.id: as_stored(entry) for entry in entries})

    @classmethod
    def removing(cls, entries: Iterable[Entry]) -> Change:
        return cls({entry.stroke.id: None for entry in entries})

    @property
    def put(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry]

    @property
    def removed(self) -> list[str]:
        return [stroke_id for stroke_id, entry in self.entries.items() if not entry]


def as_stored(entry: Entry) -> Entry:
    """Round and check as the database will, so that what is saved always reopens, and the same."""
    try:
        return codec.decode(codec.encode(entry), Entry)
    except ValidationError as error:
        metres = MAX_REACH_MM / 1000
        raise InputError(
            f"That would make a stroke vanish, or take it over {metres:g} m from the page."
        ) from error


def points_in(strokes: Iterable[Stroke]) -> int:
    return sum(len(path.anchors) for stroke in strokes for path in stroke.paths)


def bytes_of(strokes: Sequence[Stroke]) -> int:
    """About how much memory they take."""
    return STROKE_BYTES * len(strokes) + POINT_BYTES * points_in(strokes)


class Document:
    def __init__(self, drawing_id: str, rev: int, entries: Iterable[Entry], parts: Parts) -> None:
        self.id = drawing_id
        self.rev = rev
        self.entries = {entry.stroke.id: entry for entry in entries}
        self.parts = parts
        self._points = points_in(entry.stroke for entry in self.entries.values())
        # Never falls, so that new ink stays above a removed stroke that undo brings back.
        self.top = max((entry.z for entry in self.entries.values()), default=0.0)

    def check_room(self, strokes: int, points: int) -> None:
        """Raise `InputError` unless so many more strokes and points fit."""
        for count, limit, things in (
            (len(self.entries) + strokes, MAX_STROKES, "strokes"),
            (self._points + points, MAX_POINTS, "points"),
        ):
            if count > limit:
                raise InputError(f"A drawing holds up to {limit:,} {things}. Start a new one.")

    def growth(self, change: Change) -> tuple[int, int]:
        """How many strokes and points a change adds, less those that it removes."""
        old, new = ([entry.stroke for entry in c.put] for c in (self.current(change), change))
        return len(new) - len(old), points_in(new) - points_in(old)

    def apply(self, change: Change) -> None:
        self._points += self.growth(change)[1]
        for stroke_id, entry in change.entries.items():
            if entry:
                self.entries[stroke_id] = entry
                self.top = max(self.top, entry.z)
            else:
                self.entries.pop(stroke_id, None)
        self.parts = replace(self.parts, **change.parts)
        self.rev += 1

    def current(self, change: Change) -> Change:
        """The present values of all that a change touches, which is also its inverse."""
        entries = {stroke_id: self.entries.get(stroke_id) for stroke_id in change.entries}
        return Change(entries, {name: getattr(self.parts, name) for name in change.parts})

    def stacked(self, ids: Iterable[str] | None = None) -> list[Entry]:
        """Those of the strokes that exist, or all, in the order they are painted."""
        depth = {layer.id: i for i, layer in enumerate(self.parts.layers)}
        found = self.entries.keys() if ids is None else self.entries.keys() & ids
        entries = (self.entries[stroke_id] for stroke_id in found)
        return sorted(entries, key=lambda e: (depth[e.stroke.layer], e.z, e.stroke.id))

    def editable(self, ids: Iterable[str] | None = None) -> list[Entry]:
        layers = self._open_layers()
        return [entry for entry in self.stacked(ids) if entry.stroke.layer in layers]

    def drawing(self, ids: Iterable[str] | None = None) -> Drawing:
        strokes = tuple(entry.stroke for entry in self.stacked(ids))
        return Drawing(strokes, self.parts.page, self.parts.layers, self.parts.name)

    def layer_for_ink(self, wanted: str) -> str:
        """Ink that arrives after another window locked or removed its layer is still kept."""
        layers = self._open_layers() or [layer.id for layer in self.parts.layers]
        return wanted if wanted in layers else layers[-1]

    def adding(self, strokes: Sequence[Stroke], layer: str | None = None) -> Change:
        """Put strokes on top, of one layer or each of its own."""
        self.check_room(len(strokes), points_in(strokes))  # before the slow part
        if layer is not None:
            layer = self.layer_for_ink(layer)
            strokes = [replace(stroke, layer=layer) for stroke in strokes]
        return Change.putting(Entry(self.top + i, stroke) for i, stroke in enumerate(strokes, 1))

    def _open_layers(self) -> list[str]:
        return [layer.id for layer in self.parts.layers if not (layer.hidden or layer.locked)]
