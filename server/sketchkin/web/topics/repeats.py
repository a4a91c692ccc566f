"""Drawing that repeats: symmetry, the variation brush and Continue."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from sketchkin.editing.document import Change, Document, Entry, points_in
from sketchkin.editing.selection import Factor, Placing, copies
from sketchkin.errors import InputError
from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.drawing import Id, Stroke, bounds, new_id
from sketchkin.jobs.queue import Progress
from sketchkin.pattern.continuation import continuation
from sketchkin.pattern.design import Seed
from sketchkin.pattern.motif import UNITS, Motif, origin_of
from sketchkin.pattern.symmetry import copy_map, pinned
from sketchkin.variation.example import Example, Slot
from sketchkin.web.topic import Call, Nothing, Topic
from sketchkin.web.views import Message

topic = Topic(__name__)

BRUSH_LOAD = 16
MAX_STAMPS = 2_000
MAX_COPIES = 48

Matrix = tuple[Factor, Factor, Factor, Factor, Factor, Factor]


class Reflect(Struct):
    stroke: Id
    matrices: Annotated[tuple[Matrix, ...], Meta(max_length=MAX_COPIES)]


class Copies(Struct):
    stroke: Id
    copies: Annotated[tuple[Id, ...], Meta(max_length=MAX_COPIES)]


class Load(Struct):
    seed: Seed


class Stamp(Struct):
    key: Id
    matrix: Matrix


class Stamps(Placing, frozen=True):
    stamps: Annotated[tuple[Stamp, ...], Meta(max_length=MAX_STAMPS)]
    own: bool = False  # they go on with the user's own drawing, and so join the example


@topic.edit("reflect", Reflect)
def reflect(_: Call, document: Document, edit: Reflect) -> Change:
    strokes = [entry.stroke for entry in document.editable([edit.stroke])]
    maps = [Affine(*matrix) for matrix in edit.matrices]
    return document.adding(copies(s.transformed(affine) for s in strokes for affine in maps))


@topic.errand("varyCopies", Copies)
def vary_copies(call: Call, message: Copies, on_progress: Progress) -> None:
    """Exact copies show at once, and become variations when the stroke has been learned."""
    room = call.room
    with room.lock:
        original = room.document.drawing([message.stroke]).strokes
        entries = room.document.editable(message.copies)
    if not original or not _can_vary(original):
        return
    varied: dict[Entry, Stroke] = {}
    for entry, strokes in zip(entries, _variations(call, original, on_progress), strict=False):
        if affine := copy_map(original, [entry.stroke]):
            paths = [path for stroke in pinned(strokes, original) for path in stroke.paths]
            varied[entry] = replace(entry.stroke, paths=tuple(p.transformed(affine) for p in paths))

    def swap(document: Document) -> Change:
        untouched = [old for old in varied if document.entries.get(old.stroke.id) is old]
        return Change.putting(Entry(old.z, varied[old]) for old in untouched)

    room.amend(call.window, swap)


@topic.errand("continue", Nothing)
def offer(call: Call, _: Nothing, on_progress: Progress) -> Message:
    room = call.room
    with room.lock:
        entries, page = room.document.editable(), room.document.parts.page
    drawn = [e.stroke for e in sorted(entries, key=lambda e: e.z) if e.stroke.origin == "drawn"]
    found = continuation(drawn, Box(0, 0, page.width, page.height))
    if not found or not _can_vary(found.unit):
        return {"ghosts": []}
    scale, motifs, matrices = UNITS / bounds(found.unit).size, [], []
    variations = _variations(call, found.unit, on_progress, found.so_far)
    for to, strokes in zip(found.maps, variations, strict=False):
        moved = [stroke.transformed(to) for stroke in pinned(strokes, found.unit)]
        motifs.append(Motif.of(moved, scale, new_id()))
        matrices.append(Affine.similarity(1 / scale, origin_of(moved)))
    pairs = zip(_stocked(call, motifs), matrices, strict=True)
    return {"ghosts": [item | {"matrix": matrix} for item, matrix in pairs]}


@topic.errand("loadBrush", Load)
def load_brush(call: Call, message: Load, on_progress: Progress) -> Message:
    """The page keeps motifs in hand, so the brush never waits for the model."""
    room = call.room
    model = room.trained(on_progress).model
    size = max((bounds(strokes).size for _, strokes in room.sources() if strokes), default=0)
    if not size:
        raise InputError("There is nothing to vary yet. Draw something first.")
    slots = [Slot(message.seed, index) for index in range(BRUSH_LOAD)]
    variations = model.vary(room.view(call.window).settings, slots)
    return {"motifs": _stocked(call, [Motif.of(s, UNITS / size, new_id()) for s in variations])}


@topic.edit("stamp", Stamps)
def stamp(call: Call, document: Document, edit: Stamps) -> Change:
    stock, strokes, points = call.studio.room(document.id).loom.stock, [], 0
    for each in edit.stamps:
        if not (motif := stock.get(each.key)):
            raise InputError("Sketchkin no longer has those variations. Draw them again.")
        parts = [stroke.transformed(Affine(*each.matrix)) for stroke in motif.strokes()]
        groups = (new_id(),) if len(parts) > 1 else ()
        strokes += [
            replace(s, groups=groups, origin="drawn" if edit.own else "placed") for s in parts
        ]
        points += points_in(parts)
        document.check_room(len(strokes), points)  # before the rest are made
    return edit.placing(document, strokes)


def _can_vary(strokes: tuple[Stroke, ...]) -> bool:
    with suppress(InputError):
        Example((strokes,)).check()
        return True
    return False


def _variations(
    call: Call, strokes: tuple[Stroke, ...], on_progress: Progress, first: int = 0
) -> Iterator[tuple[Stroke, ...]]:
    model = call.room.loom.model(Example((strokes,)), on_progress)
    view = call.room.view(call.window)
    return model.vary(view.settings, (Slot(view.seed, index) for index in count(first)))


def _stocked(call: Call, motifs: Sequence[Motif]) -> list[Message]:
    from sketchkin.pattern.pictures import motif_pictures

    call.room.loom.stock.keep(motifs)
    pictures = zip(motifs, motif_pictures(motifs), strict=True)
    return [{"key": motif.order, **picture} for motif, picture in pictures]
