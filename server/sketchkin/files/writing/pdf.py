"""Vector PDF, on a page of the true size."""

import io
import re

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sketchkin.files.settings import Settings
from sketchkin.files.sheet import Sheet

ROUND = 1

_COMMAND = re.compile("([MLCZ])([^MLCZ]*)")
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_PAINTERS = {(True, False): "f", (False, True): "S", (True, True): "B"}  # by fill and stroke


def write(sheet: Sheet, _: Settings) -> bytes:
    buffer, page = io.BytesIO(), sheet.page
    canvas = Canvas(buffer, (page.width * mm, page.height * mm), pdfVersion=(1, 4))
    canvas.setTitle(sheet.title)
    canvas.setCreator("Sketchkin")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.transform(mm, 0, 0, -mm, 0, page.height * mm)
    canvas.setLineCap(ROUND)
    canvas.setLineJoin(ROUND)
    for layer in sheet.layers:
        in_use = None
        for path in layer.paths:
            style = {name: value for name, value in path.items() if name != "d"}
            if style != in_use:
                painter, in_use = _take_up(canvas, style, layer.width), style
            steps = (f"{at} {_OPERATORS[letter]} " for letter, at in _COMMAND.findall(path["d"]))
            canvas.addLiteral("".join(steps) + painter)
    canvas.save()
    return buffer.getvalue()


def _take_up(canvas: Canvas, style: dict[str, str], width: float | None) -> str:
    """Set the colours and the width, and give the operator that paints with them."""
    fills, strokes = style["fill"] != "none", "stroke" in style
    if fills:
        canvas.setFillColor(HexColor(style["fill"]), float(style.get("fill-opacity", 1)))
    if strokes:
        canvas.setStrokeColor(HexColor(style["stroke"]), float(style.get("stroke-opacity", 1)))
        canvas.setLineWidth(width or float(style["stroke-width"]))
    return _PAINTERS[fills, strokes] + "*" * ("fill-rule" in style)
