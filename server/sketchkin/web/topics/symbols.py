"""Teaching symbols, and putting them on the page."""

import secrets
import time
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from sketchkin.errors import InputError
from sketchkin.geometry.drawing import Id, Name, Stroke
from sketchkin.geometry.path import Path
from sketchkin.jobs.queue import Progress
from sketchkin.recognition import ink
from sketchkin.recognition.lessons import Symbol
from sketchkin.recognition.sketch import Sketch
from sketchkin.recognition.symbols import Learned
from sketchkin.recognition.wording import part_name, rules_in_words
from sketchkin.variation.example import MAX_DRAWINGS, Example, Settings, Slot
from sketchkin.web.readings import (
    Lines,
    form_text,
    ink_pictures,
    lesson_lines,
    reading_views,
)
from sketchkin.web.topic import Call, Topic
from sketchkin.web.tutor import MAX_EXAMPLES
from sketchkin.web.views import Message

topic = Topic(__name__)

VARIATION_TRIES = 8


class Teach(Struct):
    symbol: Id
    name: Name | None = None
    turns: bool | None = None
    add: Annotated[list[Lines], Meta(max_length=MAX_EXAMPLES)] = []
    drop: int | None = None


class OfSymbol(Struct):
    symbol: Id


class AsSymbol(OfSymbol):
    ink: Lines


@topic.event("teach", Teach)
def teach(call: Call, message: Teach) -> None:
    added = [ink.as_example(lesson_lines(lines)) for lines in message.add]

    def revised(symbol: Symbol | None) -> Symbol:
        symbol = symbol or Symbol(message.symbol, "", ())
        kept = [example for i, example in enumerate(symbol.examples) if i != message.drop]
        name = (symbol.name if message.name is None else message.name).strip()
        if not (name and (kept or added)):
            raise InputError("A symbol needs a name and at least one example.")
        turns = symbol.turns if message.turns is None else message.turns
        return replace(symbol, name=name, examples=(*kept, *added), turns=turns)

    call.studio.tutor.teach(message.symbol, revised)


@topic.event("symbol", OfSymbol)
def describe(call: Call, message: OfSymbol) -> Message:
    learned = _learned(call, message.symbol)
    parts = zip(learned.part_paths, learned.label_points, strict=True)
    return {
        "id": learned.symbol.id,
        "name": learned.symbol.name,
        "turns": learned.symbol.turns,
        "examples": ink_pictures(learned.symbol.examples),
        "parts": [
            {"name": part_name(index), "at": [at.real, at.imag], **ink_pictures([[path]])[0]}
            for index, (path, at) in enumerate(parts)
        ],
        "rules": [rule._asdict() for rule in rules_in_words(learned.grammar)],
    }


@topic.event("asSymbol", AsSymbol)
def as_symbol(call: Call, message: AsSymbol) -> Message:
    reading = _learned(call, message.symbol).reading(Sketch(lesson_lines(message.ink)), 1.0)
    return {"reading": reading_views([reading])[0]}


@topic.errand("varySymbol", AsSymbol)
def vary_symbol(call: Call, message: AsSymbol, progress: Progress) -> Message:
    """Of a few fresh variations, the one that keeps the symbol's rules best."""
    from sketchkin.variation.model import Model

    learned, sketch = _learned(call, message.symbol), Sketch(lesson_lines(message.ink))
    example = Example(tuple(map(_strokes, learned.symbol.examples[-MAX_DRAWINGS:])))
    example.check()
    model = Model(example, call.studio.training.learned(example, None, progress, time.monotonic()))
    seed = secrets.randbits(31)
    slots = [Slot(seed, index) for index in range(VARIATION_TRIES)]
    forms = [[p for s in strokes for p in s.paths] for strokes in model.vary(Settings(), slots)]
    return {"form": form_text(learned.truest_in_place(forms, sketch))}


def _learned(call: Call, symbol_id: str) -> Learned:
    if learned := call.studio.tutor.recogniser.symbols.find(symbol_id):
        return learned
    raise InputError("That symbol has been deleted.")


def _strokes(paths: Sequence[Path]) -> tuple[Stroke, ...]:
    return tuple(Stroke((path,)) for path in paths)
