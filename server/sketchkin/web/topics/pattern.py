"""The pattern: its design, its motifs one by one, and getting it out."""

from collections.abc import Callable
from typing import Literal

from flask import Response
from msgspec import Struct
from msgspec.structs import replace

from sketchkin.editing.document import Change, Document, Entry
from sketchkin.editing.selection import Placing
from sketchkin.errors import InputError
from sketchkin.geometry.codec import Coordinate
from sketchkin.geometry.drawing import MAX_REACH_MM, Id, new_id
from sketchkin.jobs.queue import Progress
from sketchkin.pattern.design import Pattern, Seed
from sketchkin.pattern.placement import Arrangement, Placement
from sketchkin.web.downloads import Download
from sketchkin.web.room import Room
from sketchkin.web.topic import Call, Nothing, Topic, current_studio, request_body

topic = Topic(__name__)


class SetPattern(Struct):
    pattern: Pattern


class Show(Struct):
    fresh: bool = False  # the window has no pictures yet


class Chosen(Struct):
    stamp: Id
    motif: Seed


class Tweak(Chosen):
    do: Literal["lock", "unlock", "move", "remove"]
    by: tuple[Coordinate, Coordinate] = (0, 0)


class PlacePattern(Placing, frozen=True):
    stamp: Id


@topic.edit("pattern", SetPattern)
def set_pattern(_: Call, document: Document, edit: SetPattern) -> Change:
    """A shape that is filled or followed is no motif, so it leaves the example."""
    old, new = document.parts.pattern, edit.pattern
    if new == old:
        return Change()
    guides = document.stacked(set(new.design.guides) - set(old.design.guides))
    retired = Change.putting(Entry(e.z, replace(e.stroke, origin="placed")) for e in guides)
    return retired | Change(parts={"pattern": new})


@topic.errand("arrange", Show)
def arrange(call: Call, message: Show, on_progress: Progress) -> None:
    from sketchkin.web.arranging import show

    show(call, message.fresh, on_progress)


@topic.errand("workAhead", Nothing)
def work_ahead(call: Call, _: Nothing, on_progress: Progress) -> None:
    from sketchkin.web import arranging

    arranging.work_ahead(call, on_progress)


@topic.edit("motif", Tweak)
def tweak(call: Call, document: Document, edit: Tweak) -> Change:
    def change(placement: Placement) -> Placement | None:
        if edit.do == "move":
            design = document.parts.pattern.design
            at = design.wrapped(placement.at + complex(*edit.by))
            if max(abs(at.real), abs(at.imag)) > MAX_REACH_MM:
                raise InputError("That would take the motif too far from the page.")
            return replace(placement, x=at.real, y=at.imag)
        return None if edit.do == "remove" else replace(placement, locked=edit.do == "lock")

    room = call.studio.room(document.id)
    return _changing(room, edit, change, by_hand=edit.do in ("move", "remove"))


@topic.errand("reroll", Chosen)
def reroll(call: Call, message: Chosen, on_progress: Progress) -> None:
    from sketchkin.pattern.tweaks import rerolled
    from sketchkin.web.arranging import brief_of

    room = call.room
    placements = _arrangement(room, message.stamp).placements
    old = next((placement for placement in placements if placement.id == message.motif), None)
    if not old or old.locked:
        raise InputError("Unlock the motif to reroll it." if old else "That motif has gone.")
    others = [placement for placement in placements if placement is not old]
    new = rerolled(brief_of(room, on_progress), old, others)
    room.edit(
        call.window,
        new_id(),
        None,
        lambda _: _changing(room, message, lambda now: new if now is old else now, by_hand=False),
    )


@topic.edit("placePattern", PlacePattern)
def place_pattern(call: Call, document: Document, edit: PlacePattern) -> Change:
    from sketchkin.pattern.flatten import flattened
    from sketchkin.web.arranging import brief_of

    room = call.studio.room(document.id)
    placements, field = _arrangement(room, edit.stamp).placements, brief_of(room, _quiet).field
    return edit.placing(document, flattened(field, placements, document.parts.pattern.colours))


@topic.routes.post("/drawings/<drawing_id>/pattern")
def export(drawing_id: str) -> Response:
    from sketchkin.pattern.flatten import exported
    from sketchkin.web.arranging import arranged, brief_of

    wanted, room = request_body(Download), current_studio().room(drawing_id)
    brief, parts = brief_of(room, _quiet), room.document.parts
    placements = list(arranged(room, brief))
    drawing, settings = exported(brief.field, placements, parts.pattern.colours, wanted.settings)
    name = f"{parts.name} {brief.design.area}"
    return replace(wanted, settings=settings).response(replace(drawing, name=name))


def _arrangement(room: Room, stamp: str) -> Arrangement:
    if arrangement := room.loom.finished(room.document, stamp):
        return arrangement
    raise InputError("The pattern has changed meanwhile. Try again.")


def _changing(
    room: Room, chosen: Chosen, change: Callable[[Placement], Placement | None], by_hand: bool
) -> Change:
    old = _arrangement(room, chosen.stamp)
    changed = (change(p) if p.id == chosen.motif else p for p in old.placements)
    placements = tuple(filter(None, changed))
    if placements == old.placements:
        return Change()
    new = replace(old, placements=placements, tweaked=old.tweaked or by_hand)
    return Change(parts={"arrangement": new})


def _quiet(_: float | None) -> None:
    """For work that has nobody to report to."""
