"""Files of ink: a JSON object on each line, with its strokes and perhaps a label."""

import io
import json
import unicodedata
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from sketchkin.errors import InputError
from sketchkin.geometry.bezier import Points
from sketchkin.recognition.ink import has_strokes, is_legible

Number = Annotated[float, msgspec.Meta(ge=-1e15, le=1e15)]  # room for a time stamp after x and y
Point = Annotated[list[Number], msgspec.Meta(min_length=2)]


class _Record(msgspec.Struct):
    strokes: list[list[Point]]
    label: str | int | None = None
    writer: str | int | None = None


class Sample(NamedTuple):
    number: int  # of its line in the file
    label: str | int | None
    writer: str | int | None
    lines: list[Points]

    @property
    def has_shape(self) -> bool:
        return bool(self.lines) and is_legible(self.lines) and has_strokes(self.lines)


def read_samples(file: Path) -> list[Sample]:
    data = file.read_bytes()
    try:
        # PowerShell saves UTF-16, and Notepad may add a byte order mark.
        text = data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise InputError(f"{file} is not Unicode text. Save it as UTF-8.") from error
    samples = []
    for number, row in enumerate(io.StringIO(text, newline=None), 1):
        if row.strip():
            try:
                record = msgspec.json.decode(row, type=_Record)
            except (msgspec.DecodeError, RecursionError) as error:
                raise InputError(f"{file}, line {number}: {error}.") from error
            lines = [np.array([complex(*p[:2]) for p in line]) for line in record.strokes if line]
            samples.append(Sample(number, _tidied(record.label), record.writer, lines))
    return samples


def _tidied(label: str | int | None) -> str | int | None:
    """Labels that look the same are the same, and a blank is no label."""
    return unicodedata.normalize("NFC", label.strip()) or None if isinstance(label, str) else label
