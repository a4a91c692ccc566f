"""What a user teaches. Only these are stored: all that is learned is derived from them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from sketchkin.geometry.drawing import Id, Name
from sketchkin.geometry.path import Path

Label = Literal[
    "line", "arc", "angle", "ellipse", "triangle", "quadrangle", "pentagon", "hexagon",
    "star", "heart", "arrow", "spiral", "zigzag", "wave",
]  # fmt: skip
LABELS: tuple[Label, ...] = get_args(Label)

Ink = Annotated[tuple[Path, ...], Meta(min_length=1)]


class Correction(Struct, frozen=True, eq=False, tag=True):
    """This ink is that shape or, with no label, no shape and no symbol."""

    id: Id
    ink: Ink
    label: Label | None


class Symbol(Struct, frozen=True, eq=False, tag=True):
    id: Id
    name: Name
    examples: Annotated[tuple[Ink, ...], Meta(min_length=1)]
    turns: bool = False  # it is the same symbol at any angle
