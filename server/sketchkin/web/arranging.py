"""Bringing a drawing's arrangement up to date with its design, and streaming it to a window.

The design is what the user edits, and an edit to it is instant. The arrangement follows: it is
shown as it is made, and then saved into the same undo step.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice

from msgspec.structs import replace

from sketchkin.editing.document import Change, Document
from sketchkin.editing.steering import example_strokes
from sketchkin.errors import InputError
from sketchkin.geometry import region
from sketchkin.geometry.path_data import curve_data
from sketchkin.jobs.queue import Progress
from sketchkin.pattern.arrange import Brief, arrange
from sketchkin.pattern.field import Field
from sketchkin.pattern.pictures import motif_pictures
from sketchkin.pattern.placement import Arrangement, Placement
from sketchkin.pattern.silhouette import silhouette
from sketchkin.pattern.supply import Source, Supply, Varier
from sketchkin.variation.example import Example
from sketchkin.web.loom import Shown
from sketchkin.web.room import Room
from sketchkin.web.topic import Call
from sketchkin.web.views import Message

AHEAD = 256  # motifs
BATCH_S = 0.09  # a layout that takes longer is shown in parts
PICTURES_AT_ONCE = 200
# A large arrangement takes a while to save, which a moving slider must not wait for.
REST_S_EACH, LONGEST_REST_S = 0.002, 0.25


def brief_of(room: Room, on_progress: Progress) -> Brief:
    def learn(example: Example) -> Varier:
        # The gallery's learning waits for the pen to rest, and is often this very example's.
        with suppress(InputError):
            room.learner.settle(on_progress)
        model = room.loom.model(example, on_progress)
        return lambda settings, slots: _watched(model.vary(settings, slots), on_progress)

    with room.lock:
        document = room.document
        design = document.parts.pattern.design
        sources = [Source(s, learn, room.loom.stock) for s in example_strokes(document)]
        return Brief(design, sources, document.drawing(design.guides).strokes)


def arranged(room: Room, brief: Brief) -> Iterator[Placement]:
    if ready := room.loom.finished(room.document, brief.stamp):
        return iter(ready.placements)
    saved = room.document.parts.arrangement
    # The saved motifs are used again, even if the model would no longer draw them so.
    room.loom.stock.keep(placement.motif for placement in saved.placements)
    return arrange(brief, saved)


def show(call: Call, fresh: bool, on_progress: Progress) -> None:
    """Send the window the pattern as it should be now, and save it if it is new."""
    room = call.room
    shown = room.loom.shown.setdefault(call.window, Shown())
    with shown.lock:
        if fresh:
            shown.arrangement, shown.pictures = None, set()
        on_progress(None)
        with room.lock:
            brief, saved = brief_of(room, on_progress), room.document.parts.arrangement
        arrangement = room.loom.finished(room.document, brief.stamp)
        if not arrangement or arrangement is not shown.arrangement:
            shown.arrangement = None
            made = _watched(call.studio.baton.stepping(arranged(room, brief)), on_progress)
            placements = _stream(call, shown, brief, made)
            if not arrangement:
                arrangement = brief.answered(placements, saved)
                room.loom.draft = arrangement, saved
            shown.arrangement = arrangement
    if arrangement is not saved:
        time.sleep(min(REST_S_EACH * len(arrangement.placements), LONGEST_REST_S))
        room.amend(call.window, lambda document: _saving(room, document, arrangement, saved))


def work_ahead(call: Call, on_progress: Progress) -> None:
    """Make the motifs that the next touch of a control may want: more of them, or a shuffle's."""
    brief, placed = brief_of(call.room, on_progress), call.room.document.parts.arrangement
    design, count = brief.design, len(placed.placements)
    for seed, wanted in (design.seed, count + AHEAD), (design.seed + 1, min(count, AHEAD)):
        motifs = _ahead(brief, Supply(brief.sources, replace(design, seed=seed), ()))
        for _ in call.studio.baton.stepping(islice(motifs, wanted)):
            on_progress(None)


def _ahead(brief: Brief, supply: Supply) -> Iterator[object]:
    for deviation in cycle(brief.field.all_deviations):
        shape = silhouette(supply.take(deviation)[1])
        yield shape.hull, shape.rims


def _saving(room: Room, document: Document, new: Arrangement, old: Arrangement) -> Change:
    current = (
        document.parts.arrangement is old and brief_of(room, lambda _: None).stamp == new.stamp
    )
    return Change(parts={"arrangement": new} if current else {})


def _watched[T](steps: Iterable[T], on_progress: Progress) -> Iterator[T]:
    for step in steps:
        yield step
        on_progress(None)


def _stream(call: Call, shown: Shown, brief: Brief, made: Iterator[Placement]) -> list[Placement]:
    header = {"drawing": call.room.document.id, "stamp": brief.stamp}
    placements: list[Placement] = []
    sent, due = 0, time.monotonic() + BATCH_S

    def send(done: bool) -> None:
        batch = placements[sent:]
        new = {p.motif.key: p.motif for p in batch if p.motif.key not in shown.pictures}
        message: Message = {"start": sent, "done": done, "placements": _views(batch)}
        message["pictures"] = dict(zip(new, motif_pictures(list(new.values())), strict=True))
        if not sent:
            message["field"] = _field_view(brief.field)
        call.window.send("arranged", header | message)
        shown.pictures |= new.keys()

    unpainted = 0
    for placement in made:
        placements.append(placement)
        unpainted += placement.motif.key not in shown.pictures
        if time.monotonic() >= due or unpainted >= PICTURES_AT_ONCE:
            send(done=False)
            sent, due, unpainted = len(placements), time.monotonic() + BATCH_S, 0
    send(done=True)
    shown.pictures = {placement.motif.key for placement in placements}  # the window drops the rest
    return placements


def _views(placements: Sequence[Placement]) -> list[Message]:
    return [
        {
            "id": placement.id,
            "key": placement.motif.key,
            "matrix": [round(value, 5) for value in placement.affine],
            "locked": placement.locked,
        }
        for placement in placements
    ]


def _field_view(field: Field) -> Message:
    area = field.design.area
    edge = "".join(curve_data(region.from_lines(region.rings_of(field.region)), 3))
    return {"area": area, "box": field.box, "edge": None if area == "border" else edge}
