"""One variation, packed small: a drawing saves every motif that its pattern shows."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Points, from_xy, xy
from sketchkin.geometry.drawing import Stroke, Style
from sketchkin.geometry.path import Path

UNITS = 100.0  # a motif is centred, and its source's longer side is this long
STEPS = 64  # in a unit. Sixteen bits then reach five times the source's size each way
NUMBER = np.dtype("<i2")
FULL_PRESSURE = 1000
COLUMNS = 7  # an anchor, its two handles and its pressure


class _Run(Struct, frozen=True, array_like=True):
    anchors: Annotated[int, Meta(ge=1)]
    closed: bool
    pressed: bool


class _Mark(Struct, frozen=True, array_like=True):
    style: Style
    runs: Annotated[tuple[_Run, ...], Meta(min_length=1)]


class Motif(Struct, frozen=True, eq=False, dict=True, array_like=True):
    order: Annotated[str, Meta(max_length=200)]  # what was asked of the model to get it
    marks: Annotated[tuple[_Mark, ...], Meta(min_length=1)]
    nodes: bytes

    def __post_init__(self) -> None:
        anchors = sum(run.anchors for mark in self.marks for run in mark.runs)
        if len(self.nodes) != anchors * COLUMNS * NUMBER.itemsize:
            raise ValueError("A motif's nodes do not match its paths")

    @classmethod
    def of(cls, strokes: Sequence[Stroke], scale: float, order: str = "") -> Self:
        """From strokes anywhere on the page; `scale` is the units in one of their millimetres."""
        paths = [path for stroke in strokes for path in stroke.paths]
        points = _nodes(paths)
        points[0] -= _middle(points)
        pressure = [np.zeros(len(p.anchors)) if p.pressure is None else p.pressure for p in paths]
        geometry = xy(points.T).reshape(-1, 6) * scale * STEPS
        table = np.column_stack([geometry, np.concatenate(pressure) * FULL_PRESSURE])
        marks = tuple(
            _Mark(
                replace(stroke.style, width=float(f"{stroke.style.width * scale:.4g}")),
                tuple(_Run(len(p.anchors), p.closed, p.pressure is not None) for p in stroke.paths),
            )
            for stroke in strokes
        )
        limit = np.iinfo(NUMBER).max
        return cls(order, marks, np.rint(table).clip(-limit, limit).astype(NUMBER).tobytes())

    @cached_property
    def key(self) -> str:
        """The same for motifs that look the same, and for no others."""
        return hashlib.blake2b(self.nodes + repr(self.marks).encode(), digest_size=8).hexdigest()

    def strokes(self) -> list[Stroke]:
        table = np.frombuffer(self.nodes, NUMBER).reshape(-1, COLUMNS)
        points = from_xy(table[:, :6].reshape(-1, 3, 2) / STEPS).T
        pressure = (table[:, 6] / FULL_PRESSURE).clip(0, 1)
        strokes, stop = [], 0
        for number, mark in enumerate(self.marks):
            paths = []
            for run in mark.runs:
                rows = slice(stop, stop := stop + run.anchors)
                anchors, arriving, leaving = points[:, rows]
                pressed = pressure[rows] if run.pressed else None
                paths.append(Path(anchors, arriving, leaving, run.closed, pressed))
            strokes.append(Stroke(tuple(paths), mark.style, str(number), origin="placed"))
        return strokes


def origin_of(strokes: Sequence[Stroke]) -> complex:
    """The point of the page that is the origin of these strokes' motif."""
    return _middle(_nodes([path for stroke in strokes for path in stroke.paths]))


def _nodes(paths: Sequence[Path]) -> Points:
    return np.concatenate([(p.anchors, p.handles_in, p.handles_out) for p in paths], axis=1)


def _middle(nodes: Points) -> complex:
    return Box.around(nodes[0] + nodes[1:]).centre
