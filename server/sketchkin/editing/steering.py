"""Which strokes are the example, and which variations are kept as favourites."""

from collections.abc import Sequence

from sketchkin.editing.document import (
    Change,
    CopiedSource,
    Document,
    Favourite,
    PageSource,
    SelectionSource,
    Source,
)
from sketchkin.errors import InputError
from sketchkin.geometry.drawing import Stroke
from sketchkin.variation.example import MAX_DRAWINGS

MAX_FAVOURITES = 200


def own_ink(document: Document) -> tuple[Stroke, ...]:
    return tuple(s for s in document.drawing().visible_strokes() if s.origin != "placed")


def example_strokes(document: Document) -> list[tuple[Stroke, ...]]:
    """The strokes of each source of the example, as they are now."""
    sources = document.parts.sources
    pinned = {i for source in sources if isinstance(source, SelectionSource) for i in source.ids}

    def strokes_of(source: Source) -> tuple[Stroke, ...]:
        match source:
            case PageSource():
                return tuple(stroke for stroke in own_ink(document) if stroke.id not in pinned)
            case SelectionSource():
                return document.drawing(source.ids).strokes
            case CopiedSource():
                return source.strokes

    return [strokes_of(source) for source in sources]


def use_source(document: Document, source: Source, add: bool) -> Change:
    kept = [other for other in document.parts.sources if add and other != source]
    if len(kept) >= MAX_DRAWINGS:
        raise InputError(f"Up to {MAX_DRAWINGS} drawings can be learned together. Remove one.")
    return Change(parts={"sources": (*kept, source)})


def drop_source(document: Document, index: int) -> Change:
    kept = tuple(source for i, source in enumerate(document.parts.sources) if i != index)
    return Change(parts={"sources": kept or (PageSource(),)})


def star(document: Document, key: str, strokes: Sequence[Stroke]) -> Change:
    favourites = document.parts.favourites
    if any(favourite.key == key for favourite in favourites):
        return Change()
    if len(favourites) >= MAX_FAVOURITES:
        raise InputError(f"A drawing keeps up to {MAX_FAVOURITES} favourites. Remove one first.")
    return Change(parts={"favourites": (*favourites, Favourite(key, tuple(strokes)))})


def unstar(document: Document, key: str) -> Change:
    kept = tuple(favourite for favourite in document.parts.favourites if favourite.key != key)
    return Change(parts={} if kept == document.parts.favourites else {"favourites": kept})
