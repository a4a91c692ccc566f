"""DXF in millimetres, as polylines of lines and arcs: many cutters read no splines."""

import io
import re
from collections.abc import Sequence
from functools import cache
from itertools import islice

import numpy as np
from ezdxf import colors, units, zoom
from ezdxf.filemanagement import new
from ezdxf.layouts.layout import Modelspace
from ezdxf.lldxf.const import VALID_DXF_LINEWEIGHTS

from sketchkin.files.reading.commands import Pen, follow
from sketchkin.files.settings import Settings
from sketchkin.files.sheet import Sheet, SheetLayer
from sketchkin.geometry import bezier, region
from sketchkin.geometry.arcs import as_arcs
from sketchkin.geometry.bezier import Floats
from sketchkin.geometry.bundle import Bundle, run_ends

VERSION = "R2004"  # the oldest that has true colours
TOLERANCE_MM = 0.003
DECIMALS = 6
MAX_LAYER_NAME = 200
BLACK_OR_WHITE = 7  # the index that shows on either background

_FORBIDDEN = re.compile(r'[<>/\\":;?*|=`,^\U00010000-\U0010ffff]')  # in a layer's name

Polyline = tuple[Floats, bool]  # rows of x, y and bulge, and whether it is closed


def write(sheet: Sheet, _: Settings) -> bytes:
    document, page = new(VERSION, units=units.MM), sheet.page
    space = document.modelspace()
    for number, layer in enumerate(sheet.layers, 1):
        # A tool's name has its number already. Other layers need one to tell them apart.
        name = layer.name if layer.width else f"{number} {layer.name[:MAX_LAYER_NAME]}"
        name = _FORBIDDEN.sub("_", name).strip()
        first = layer.paths[0]
        document.layers.add(name, color=_colour(first.get("stroke", first["fill"]))["color"])
        _add_paths(space, layer, name, page.height)
    space.reset_extents((0, 0, 0), (page.width, page.height, 0))
    # ezdxf copies extents to the header, where readers look, only if neither is the origin.
    document.header["$EXTMIN"], document.header["$EXTMAX"] = space.dxf.extmin, space.dxf.extmax
    space.reset_limits((0, 0), (page.width, page.height))
    zoom.window(space, (0, 0), (page.width, page.height))
    document.write(text := io.StringIO())
    return document.encode(text.getvalue())


def _add_paths(space: Modelspace, layer: SheetLayer, name: str, height: float) -> None:
    lined = [path for path in layer.paths if "stroke" in path]
    lines = iter(_polylines(_parsed([path["d"] for path in lined]), height))
    for path in layer.paths:
        if path["fill"] != "none":
            # A hatch knows only the even-odd rule, so it is given the true edge of the fill.
            area = region.filled(_parsed([path["d"]]), path.get("fill-rule", ""), TOLERANCE_MM)
            hatch = space.add_hatch(dxfattribs={"layer": name})
            hatch.set_solid_fill(style=0)
            hatch.update_dxf_attribs(_colour(path["fill"]))
            hatch.transparency = 1 - float(path.get("fill-opacity", 1))
            for rows, _ in _polylines(region.from_lines(region.rings_of(area)), height):
                hatch.paths.add_polyline_path(rows.tolist())
        if "stroke" in path:
            attributes = {"layer": name, **_colour(path["stroke"])}
            if not layer.width:
                attributes["lineweight"] = _lineweight(float(path["stroke-width"]))
            for rows, closed in islice(lines, path["d"].count("M")):
                line = space.add_lwpolyline((), close=closed, dxfattribs=attributes)
                line.lwpoints.extend(np.insert(rows, [2, 2], 0, axis=1))  # with no widths


def _parsed(data: Sequence[str]) -> Bundle:
    follow("".join(data), pen := Pen())
    return pen.bundle()


def _polylines(bundle: Bundle, height: float) -> list[Polyline]:
    """In DXF y runs up the page."""
    starts, bulges, counts = as_arcs(bundle._replace(cubics=bundle.cubics.conj()), TOLERANCE_MM)
    last = run_ends(counts)[1][~bundle.closed]
    points = np.insert(starts, last + 1, bundle.ends[~bundle.closed, 1].conj()) + 1j * height
    rows = np.column_stack([bezier.xy(points), np.insert(bulges, last + 1, 0)]).round(DECIMALS)
    parts = np.split(rows, np.cumsum(counts + ~bundle.closed))[:-1]
    return list(zip(parts, bundle.closed.tolist(), strict=True))


@cache
def _colour(text: str) -> dict[str, int]:
    """The true colour, and the nearest in AutoCAD's palette for readers that know only that."""
    rgb = colors.RGB.from_hex(text)
    palette = [colors.aci2rgb(index) for index in range(1, 256)]
    palette[BLACK_OR_WHITE - 1] = colors.RGB(0, 0, 0)
    nearest = int(np.square(np.subtract(palette, rgb)).sum(axis=1).argmin()) + 1
    return {"color": nearest, "true_color": colors.rgb2int(rgb)}


def _lineweight(width_mm: float) -> int:
    return min(VALID_DXF_LINEWEIGHTS, key=lambda hundredths: abs(hundredths - 100 * width_mm))
