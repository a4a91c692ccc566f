"""SVG in true millimetres. The one module that uses svgwrite."""

import svgwrite

from sketchkin.files.settings import Settings
from sketchkin.files.sheet import Sheet, artwork_sheet
from sketchkin.geometry.drawing import Drawing

INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"


def artwork_svg(drawing: Drawing) -> bytes:
    """The drawing as it looks on screen, without its hidden layers."""
    return markup(artwork_sheet(drawing)).encode()


def write(sheet: Sheet, _: Settings) -> bytes:
    return markup(sheet).encode()


def markup(sheet: Sheet, pixels: tuple[int, int] | None = None) -> str:
    """The sheet at its true size, or stretched over a number of pixels."""
    # The same numbers in the size and the viewBox leave a reader no DPI to guess.
    width, height = f"{sheet.page.width:.7g}", f"{sheet.page.height:.7g}"
    svg = svgwrite.Drawing(size=pixels or (f"{width}mm", f"{height}mm"), debug=False)
    svg.update({"viewBox": f"0 0 {width} {height}", "xmlns:inkscape": INKSCAPE})
    if pixels:
        svg.stretch()
    svg.set_desc(title=sheet.title)
    for number, layer in enumerate(sheet.layers, 1):
        group = svg.add(svg.g(id=f"layer{number}", stroke_linecap="round", stroke_linejoin="round"))
        group.update({"inkscape:groupmode": "layer", "inkscape:label": layer.name})
        group.update({"stroke-width": layer.width})
        for attributes in layer.paths:
            group.add(svg.path(**attributes))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{svg.tostring()}\n'
