"""Ink and its readings as they travel between the page and the recogniser."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from sketchkin.editing.pen import MAX_SAMPLES
from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.bezier import Points, from_xy
from sketchkin.geometry.codec import DECIMALS, Coordinate
from sketchkin.geometry.drawing import Stroke
from sketchkin.geometry.path import Path
from sketchkin.recognition import ink
from sketchkin.recognition.lessons import Ink
from sketchkin.recognition.reading import Reading, confidence
from sketchkin.web.views import Message, pictures

Line = Annotated[list[tuple[Coordinate, Coordinate]], Meta(min_length=1, max_length=MAX_SAMPLES)]
Lines = Annotated[list[Line], Meta(min_length=1, max_length=MAX_SAMPLES)]


class Form(Struct):
    paths: Annotated[Ink, Meta(max_length=ink.MAX_LINES)]


def form_text(paths: Sequence[Path]) -> str:
    return codec.encode(Form(tuple(paths))).decode()


def reading_views(readings: Sequence[Reading]) -> list[Message]:
    forms = [reading.clean() for reading in readings]
    return [
        {
            "label": reading.label,
            "name": reading.name,
            "taught": reading.taught,
            "confidence": round(confidence(reading.evidence), 3),
            "form": form_text(form),
            **picture,
        }
        for reading, form, picture in zip(readings, forms, ink_pictures(forms), strict=True)
    ]


def ink_pictures(inks: Sequence[Sequence[Path]]) -> list[Message]:
    return pictures([[Stroke(tuple(paths))] for paths in inks])


def plain_lines(lines: Lines) -> list[Points]:
    return [from_xy(np.array(line)) for line in lines]


def lesson_lines(lines: Lines) -> list[Points]:
    found = plain_lines(lines)
    ink.check_legible(found)
    if not ink.has_strokes(found):
        raise InputError("Dots alone have no shape to learn. Draw a line or two.")
    return [line.round(DECIMALS) for line in ink.thinned(found)]
