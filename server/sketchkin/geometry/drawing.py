"""The document: strokes on layers on a page."""

import secrets
from collections.abc import Iterable
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from sketchkin.geometry import bezier
from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.path import Path

MAX_REACH_MM = 100_000.0  # no page, width or coordinate goes past 100 metres

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}\Z")]
Name = Annotated[str, Meta(max_length=200)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}([0-9a-f]{2})?\Z")]  # alpha is optional
Millimetres = Annotated[float, Meta(gt=0, le=MAX_REACH_MM)]
# Only drawn and imported ink is the user's own, and so part of the example by default.
Origin = Literal["drawn", "imported", "placed"]

FIRST_LAYER = "layer-1"


def new_id() -> str:
    return secrets.token_urlsafe(9)


class Style(Struct, frozen=True, rename="camel"):
    colour: Colour | None = "#1e1e1e"  # None: a fill with no line around it
    width: Millimetres = 0.5
    fill: Colour | None = None
    fill_rule: Literal["nonzero", "evenodd"] = "nonzero"


class Stroke(Struct, frozen=True, eq=False):
    """One mark on the page. A pen makes one path; a shape with holes has several."""

    paths: Annotated[tuple[Path, ...], Meta(min_length=1)]
    style: Style = Style()
    id: Id = field(default_factory=new_id)
    layer: Id = FIRST_LAYER
    groups: tuple[Id, ...] = ()  # outermost first
    origin: Origin = "drawn"
    locked: bool = False  # stays as it is in every variation

    def transformed(self, affine: Affine) -> Stroke:
        """The stroke moved by the map, its line widening with it."""
        paths = tuple(path.transformed(affine) for path in self.paths)
        style = replace(self.style, width=self.style.width * affine.scale)
        return replace(self, paths=paths, style=style)


class Layer(Struct, frozen=True):
    id: Id = FIRST_LAYER
    name: Name = "Layer 1"
    hidden: bool = False
    locked: bool = False  # cannot be drawn on, selected or erased


class Page(Struct, frozen=True):
    width: Millimetres = 210.0
    height: Millimetres = 297.0


class Drawing(Struct, frozen=True, eq=False):
    """Layers and strokes are both listed from back to front."""

    strokes: tuple[Stroke, ...] = ()
    page: Page = Page()
    layers: tuple[Layer, ...] = (Layer(),)
    name: Name = "Untitled"

    def visible_strokes(self) -> list[Stroke]:
        """The strokes that show, in the order they are painted."""
        depth = {layer.id: i for i, layer in enumerate(self.layers) if not layer.hidden}
        shown = (stroke for stroke in self.strokes if stroke.layer in depth)
        return sorted(shown, key=lambda stroke: depth[stroke.layer])


def bounds(strokes: Iterable[Stroke]) -> Box:
    """The exact box around the centrelines of one stroke or more."""
    paths = [path for stroke in strokes for path in stroke.paths]
    curves = bezier.extreme_points(np.concatenate([path.cubics for path in paths]))
    return Box.around(np.concatenate([curves, *(path.anchors for path in paths)]))
