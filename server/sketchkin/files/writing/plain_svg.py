"""SVG for machines: layers of bare paths.

Not through svgwrite, which takes longer to import than a small job takes to prepare.
"""

from html import escape

from sketchkin.files.settings import Settings
from sketchkin.files.sheet import Sheet


def write(sheet: Sheet, _: Settings) -> bytes:
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {_listed(sheet.svg_attributes())}>',
        f"<title>{escape(sheet.title)}</title>",
    ]
    for number, layer in enumerate(sheet.layers, 1):
        lines.append(f"<g {_listed(layer.svg_attributes(number))}>")
        lines += map('<path d="{d}" fill="none" stroke="{stroke}"/>'.format_map, layer.paths)
        lines.append("</g>")
    return "\n".join([*lines, "</svg>\n"]).encode()


def _listed(attributes: dict[str, str]) -> str:
    return " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
