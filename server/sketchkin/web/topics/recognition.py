"""Reading ink as shapes and symbols, snapping it, and correcting what was read."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from sketchkin.editing.document import Change, Document, Entry
from sketchkin.editing.selection import Ids, Selection
from sketchkin.editing.snapping import Snap, snapping
from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.bezier import Points, xy
from sketchkin.geometry.codec import DECIMALS
from sketchkin.geometry.drawing import Colour, Id, new_id
from sketchkin.jobs.queue import Progress
from sketchkin.recognition import finding, ink
from sketchkin.recognition.lessons import Correction, Label
from sketchkin.recognition.recogniser import READINGS
from sketchkin.recognition.shapes import as_shape
from sketchkin.recognition.sketch import Sketch, flattened
from sketchkin.web.readings import (
    Form,
    Line,
    Lines,
    ink_pictures,
    lesson_lines,
    plain_lines,
    reading_views,
)
from sketchkin.web.topic import Call, Nothing, Topic
from sketchkin.web.views import Message

topic = Topic(__name__)

MAX_TIDY = 2000


class Recognise(Struct):
    ids: Ids = ()
    line: Line | None = None


class SnapTo(Selection, frozen=True):
    form: str
    fill: Colour | None = None


class Correct(Struct):
    id: Id
    ink: Lines
    label: Label | None = None


class Forget(Struct):
    ids: Ids


@topic.event("recognise", Recognise)
def recognise(call: Call, message: Recognise) -> Message:
    """With `line`, what it makes with some of the strokes before it; else what they all make."""
    recogniser = call.studio.tutor.recogniser
    with call.room.lock:
        entries = call.room.document.editable(message.ids)
    if message.line:
        entries = [entry for entry in entries if not entry.stroke.groups][1 - finding.MAX_RECENT :]
        marks = [*map(_lines_of, entries), ink.thinned(plain_lines([message.line]))]
        members, answer = finding.find(recogniser, marks, READINGS)
        entries = [entries[index] for index in members[:-1]]
        lines = [line for index in members for line in marks[index]]
    elif entries:
        lines = flattened([path for entry in entries for path in entry.stroke.paths])
        ink.check_legible(lines)
        answer = recogniser.read(Sketch(lines), READINGS)
    else:
        raise InputError("Select some strokes first.")
    return {
        "ids": [entry.stroke.id for entry in entries],
        "ink": [xy(line).round(DECIMALS).tolist() for line in ink.thinned(lines)],
        "known": answer.best is not None,
        "unsure": answer.unsure,
        "readings": reading_views(answer.readings),
    }


@topic.edit("snap", SnapTo)
def snap(_: Call, document: Document, edit: SnapTo) -> Change:
    entries = document.editable(edit.ids)
    if not entries or len(entries) < len(set(edit.ids)):
        raise InputError("Those strokes have changed, so they were left as they are.")
    return snapping(document, [Snap(entries, codec.decode(edit.form, Form).paths, edit.fill)])


@topic.errand("tidy", Selection)
def tidy(call: Call, message: Selection, progress: Progress) -> Message:
    room = call.room
    with room.lock:
        entries = room.document.editable(message.ids)
    if len(entries) > MAX_TIDY:
        raise InputError(f"Tidy takes up to {MAX_TIDY:,} strokes at a time. Select fewer.")
    snaps, done = [], 0
    for alike in _sets_of_alike(entries):
        marks = [*map(_lines_of, alike)]
        for members, answer in finding.divide(call.studio.tutor.recogniser, marks):
            done += len(members)
            progress(done / len(entries))
            if answer.best:
                snaps.append(Snap([alike[index] for index in members], answer.best.clean()))

    def of_unchanged(document: Document) -> Change:
        live = set(document.editable(message.ids))
        return snapping(document, [snap for snap in snaps if live.issuperset(snap.ink)])

    return {
        "shapes": len(snaps),
        "ids": room.edit(call.window, new_id(), None, of_unchanged)["ids"],
    }


@topic.event("correct", Correct)
def correct(call: Call, message: Correct) -> Message:
    lines = lesson_lines(message.ink)
    call.studio.tutor.correct(Correction(message.id, ink.as_paths(lines), message.label))
    return {"reading": message.label and reading_views([as_shape(Sketch(lines), message.label)])[0]}


@topic.event("forget", Forget)
def forget(call: Call, message: Forget) -> None:
    call.studio.tutor.forget(message.ids)


@topic.event("lessons", Nothing)
def lessons(call: Call, _: Nothing) -> Message:
    recogniser = call.studio.tutor.recogniser
    learned, corrections = recogniser.symbols.learned, recogniser.shapes.corrections[::-1]
    symbols = zip(learned, ink_pictures([one.clean_form for one in learned]), strict=True)
    inks = zip(corrections, ink_pictures([one.ink for one in corrections]), strict=True)
    return {
        "symbols": [{"id": s.symbol.id, "name": s.symbol.name, **view} for s, view in symbols],
        "corrections": [{"id": c.id, "label": c.label, **view} for c, view in inks],
    }


@lru_cache(4 * finding.MAX_RECENT)  # each new stroke is read with the same recent ones
def _lines_of(entry: Entry) -> list[Points]:
    return flattened(entry.stroke.paths)


def _sets_of_alike(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The strokes that may become one shape. A shape with holes would lose them, and stays."""
    sets = defaultdict(list)
    for entry in entries:
        stroke = entry.stroke
        if len(stroke.paths) == 1:
            sets[stroke.layer, stroke.groups, stroke.style.colour].append(entry)
    return list(sets.values())
