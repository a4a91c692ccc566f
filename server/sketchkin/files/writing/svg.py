"""SVG in true millimetres. The one module that uses svgwrite."""

from collections.abc import Iterable
from itertools import groupby

import svgwrite

from sketchkin.files.names import printable
from sketchkin.geometry.drawing import Drawing, Page
from sketchkin.geometry.paint import paint

INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
ARTWORK_TOLERANCE_MM = 0.005  # a quarter of a dot at 1200 DPI

NamedLayer = tuple[str, Iterable[dict[str, str]]]  # and the attributes of each path on it


def artwork_svg(drawing: Drawing) -> bytes:
    """The drawing as it looks on screen, without its hidden layers."""
    strokes = drawing.visible_strokes()
    names = {layer.id: layer.name for layer in drawing.layers}
    painted = zip(strokes, paint(strokes, ARTWORK_TOLERANCE_MM), strict=True)
    layers = [
        (names[layer], [element for _, elements in run for element in elements])
        for layer, run in groupby(painted, key=lambda pair: pair[0].layer)
    ]
    return _document(drawing.name, drawing.page, layers)


def _document(title: str, page: Page, layers: Iterable[NamedLayer]) -> bytes:
    # The same numbers in the size and the viewBox leave a reader no DPI to guess.
    width, height = f"{page.width:.7g}", f"{page.height:.7g}"
    svg = svgwrite.Drawing(size=(f"{width}mm", f"{height}mm"), debug=False)
    svg.update({"viewBox": f"0 0 {width} {height}", "xmlns:inkscape": INKSCAPE})
    svg.set_desc(title=printable(title))
    for number, (name, elements) in enumerate(layers, 1):
        group = svg.add(svg.g(id=f"layer{number}", stroke_linecap="round", stroke_linejoin="round"))
        group.update({"inkscape:groupmode": "layer", "inkscape:label": printable(name)})
        for attributes in elements:
            group.add(svg.path(**attributes))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{svg.tostring()}\n'.encode()
