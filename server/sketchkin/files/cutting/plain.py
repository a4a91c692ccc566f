"""A job in the plain subset of SVG that every cutter's software reads the same way."""

import numpy as np

from sketchkin.files.cutting.fills import NO_AREA_MM
from sketchkin.files.cutting.job import Job
from sketchkin.files.names import printable
from sketchkin.files.pages import clamped
from sketchkin.files.settings import Settings
from sketchkin.files.sheet import Sheet, SheetLayer
from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Points
from sketchkin.geometry.bundle import Bundle, run_counts
from sketchkin.geometry.drawing import Page
from sketchkin.geometry.path_data import curve_data

MAX_CUBICS = 10_000  # of three nodes each; Illustrator drops a path of over 32,000
PEN_MM = 0.4
BEAM_MM = 0.1
HAIRLINE_MM = 0.02  # print drivers cut lines up to 0.025 mm, and engrave wider ones


def machine_sheet(job: Job, title: str, settings: Settings) -> Sheet:
    decimals = 2 if settings.prepare and settings.format != "dxf" else 3  # DXF has arcs to fit yet
    size = _rounded(np.array([complex(job.page.width, job.page.height)]), decimals)[0]
    page = Page(float(size.real), float(size.imag))
    beam = HAIRLINE_MM if settings.format == "pdf" else BEAM_MM
    layers = []
    for tool, paths in job.passes:
        cubics = paths.cubics + (clamped(paths.cubics, job.page) - paths.cubics)[:, [0, 0, 3, 3]]
        paths = _short(paths._replace(cubics=_rounded(cubics, decimals)))
        paths = paths._replace(closed=paths.closed & (paths.breadths() > NO_AREA_MM))
        style = {"fill": "none", "stroke": tool.colour}
        elements = [{"d": data, **style} for data in curve_data(paths, decimals)]
        width = PEN_MM if isinstance(tool.operation, int) else beam
        layers.append(SheetLayer(tool.name, elements, width))
    return Sheet(printable(title), page, layers)


def _rounded(points: Points, decimals: int) -> Points:
    """Halves all go up, so that both sides of a square round the same way."""
    return bezier.from_xy(np.floor(bezier.xy(points) * 10**decimals + 0.5001) / 10**decimals)


def _short(bundle: Bundle) -> Bundle:
    owner, step = bezier.ragged_range(bundle.counts)
    starts = step % MAX_CUBICS == 0
    closed = (bundle.closed & (bundle.counts <= MAX_CUBICS))[owner[starts]]
    return Bundle(bundle.cubics, run_counts(starts), closed)
