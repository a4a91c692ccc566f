"""The one form that every format is written from: layers of SVG paths on a page."""

from itertools import groupby
from typing import NamedTuple

from sketchkin.files.names import printable
from sketchkin.geometry.drawing import Drawing, Page
from sketchkin.geometry.paint import Paint, paint

ARTWORK_TOLERANCE_MM = 0.005  # a quarter of a dot at 1200 DPI


class SheetLayer(NamedTuple):
    name: str
    paths: Paint  # in absolute M, L, C and Z
    width: float | None = None  # of the lines, where a machine's tool draws them all

    def svg_attributes(self, number: int) -> dict[str, str]:
        label = {"id": f"layer{number}", "inkscape:groupmode": "layer", "inkscape:label": self.name}
        width = {"stroke-width": str(self.width)} if self.width else {}
        return label | width | {"stroke-linecap": "round", "stroke-linejoin": "round"}


class Sheet(NamedTuple):
    title: str
    page: Page
    layers: list[SheetLayer]

    def svg_attributes(self) -> dict[str, str]:
        """The same numbers in the size and the viewBox leave a reader no DPI to guess."""
        width, height = f"{self.page.width:.7g}", f"{self.page.height:.7g}"
        size = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
        return size | {"xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape"}


def artwork_sheet(drawing: Drawing) -> Sheet:
    """The drawing as it looks on screen, without its hidden layers."""
    strokes = drawing.visible_strokes()
    names = {layer.id: printable(layer.name) for layer in drawing.layers}
    painted = zip(strokes, paint(strokes, ARTWORK_TOLERANCE_MM), strict=True)
    layers = [
        SheetLayer(names[layer], [element for _, elements in run for element in elements])
        for layer, run in groupby(painted, key=lambda pair: pair[0].layer)
    ]
    return Sheet(printable(drawing.name), drawing.page, layers)
