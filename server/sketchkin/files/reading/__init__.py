"""Reading SVG files into drawings."""

import io
import pathlib
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

import numpy as np
import svgelements

from sketchkin.errors import InputError
from sketchkin.geometry.drawing import Drawing, Page, Stroke, Style
from sketchkin.geometry.path import Path

MM_PER_PX = 25.4 / 96


class Imported(NamedTuple):
    drawing: Drawing
    left_out: tuple[str, ...] = ()  # a sentence for each kind of thing that could not be read


def read_file(path: pathlib.Path) -> Imported:
    try:
        return read_svg(path.read_bytes(), path.stem)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def read_svg(data: bytes, name: str = "Untitled") -> Imported:
    try:
        svg = svgelements.SVG.parse(io.BytesIO(data))
    except ParseError as error:
        raise InputError("This is not an SVG file.") from error
    if not isinstance(svg, svgelements.SVG):
        raise InputError("This is not an SVG file.")
    shapes = [shape for shape in svg.elements() if isinstance(shape, svgelements.Shape)]
    strokes = tuple(_stroke(shape) for shape in shapes if len(shape.segments()) > 1)
    if not strokes:
        raise InputError("This SVG file has no lines or shapes in it.")
    page = Page(svg.width * MM_PER_PX, svg.height * MM_PER_PX)
    return Imported(Drawing(strokes, page, name=name))


def _stroke(shape: svgelements.Shape) -> Stroke:
    whole, paths = abs(svgelements.Path(shape)), []
    whole.approximate_arcs_with_cubics()
    for part in whole.as_subpaths():
        rows = [
            [s.start, getattr(s, "control1", s.start), getattr(s, "control2", s.end), s.end]
            for s in part
            if not isinstance(s, svgelements.Move)
        ]
        if rows:
            cubics = np.array([[complex(*point) for point in row] for row in rows]) * MM_PER_PX
            paths.append(Path.from_cubics(cubics, isinstance(part[-1], svgelements.Close)))
    style = Style(shape.stroke.hexrgb, shape.implicit_stroke_width * MM_PER_PX, shape.fill.hexrgb)
    return Stroke(tuple(paths), style, origin="imported")
