"""Artwork as SVG in true millimetres. The one module that uses svgwrite."""

import svgwrite

from sketchkin.files.settings import Settings
from sketchkin.files.sheet import Sheet, artwork_sheet
from sketchkin.geometry.drawing import Drawing


def artwork_svg(drawing: Drawing) -> bytes:
    """The drawing as it looks on screen, without its hidden layers."""
    return markup(artwork_sheet(drawing)).encode()


def write(sheet: Sheet, _: Settings) -> bytes:
    return markup(sheet).encode()


def markup(sheet: Sheet, pixels: tuple[int, int] | None = None) -> str:
    """The sheet at its true size, or stretched over a number of pixels."""
    svg = svgwrite.Drawing(debug=False)
    svg.update(sheet.svg_attributes())
    if pixels:
        svg["width"], svg["height"] = pixels
        svg.stretch()
    svg.set_desc(title=sheet.title)
    for number, layer in enumerate(sheet.layers, 1):
        group = svg.add(svg.g(**layer.svg_attributes(number)))
        for attributes in layer.paths:
            group.add(svg.path(**attributes))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{svg.tostring()}\n'
