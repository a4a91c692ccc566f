"""From placements to plain strokes: repeated across a tile's seams, coloured and trimmed."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from sketchkin.errors import InputError
from sketchkin.files.cutting.operations import operations_of, rgb
from sketchkin.files.framing import cropped, ink_reach
from sketchkin.files.settings import Settings
from sketchkin.geometry import region
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Drawing, Page, Stroke, Style
from sketchkin.geometry.outline import width_factor
from sketchkin.geometry.trim import CLIP_TOLERANCE_MM, clipped
from sketchkin.pattern.design import Colourway
from sketchkin.pattern.field import Field
from sketchkin.pattern.placement import Placement
from sketchkin.pattern.silhouette import silhouette

NICK = 0.05  # of a line's half width, squared: less missing ink than this cannot be seen


def exported(
    field: Field, placements: Sequence[Placement], colours: Colourway, settings: Settings
) -> tuple[Drawing, Settings]:
    """The pattern on a page of its own, and the settings to write it with."""
    _check_room_to_grow(field, settings)
    strokes = _repeated(field, placements, colours)
    framed = not field.design.on_page
    if settings.preset != "artwork":
        strokes = _trimmed(_closed_where_cut(strokes, field, settings), field)
    elif framed and settings.format == "png":  # the picture's own edge trims, to the pixel
        strokes = _ground(field, colours, overhang=1) + strokes
    else:
        strokes = _ground(field, colours) + _trimmed(strokes, field, mend=field.wraps)
    page = Page(field.box.width, field.box.height)
    drawing = Drawing(tuple(strokes), page) if framed else cropped(strokes)
    return drawing, replace(settings, tile=framed, apart=True)


def flattened(field: Field, placements: Sequence[Placement], colours: Colourway) -> list[Stroke]:
    """The pattern as it looks, each motif a group."""
    return _ground(field, colours) + _trimmed(_repeated(field, placements, colours), field)


def _repeated(field: Field, placements: Sequence[Placement], colours: Colourway) -> list[Stroke]:
    strokes = []
    for number, placement in enumerate(_copies(field, placements)):
        for stroke in placement.strokes():
            line, fill = map(colours.recoloured, (stroke.style.colour, stroke.style.fill))
            style = replace(stroke.style, colour=line, fill=fill)
            strokes.append(replace(stroke, style=style, groups=(f"motif-{number}",)))
    return strokes


def _copies(field: Field, placements: Sequence[Placement]) -> Iterator[Placement]:
    """A motif that leaves a tile by one side comes in again by the other."""
    if not field.wraps:
        yield from placements
        return
    for placement in placements:
        hulls = placement.to_page(silhouette(placement.motif).hull) + field.repeats[:, None]
        x, y = hulls.real, hulls.imag
        shows = (x.max(axis=1) > 0) & (x.min(axis=1) < field.box.width)
        shows &= (y.max(axis=1) > 0) & (y.min(axis=1) < field.box.height)
        for shift in field.repeats[shows].tolist():
            yield replace(placement, x=placement.x + shift.real, y=placement.y + shift.imag)


def _ground(field: Field, colours: Colourway, overhang: float = 0) -> list[Stroke]:
    if not colours.background or field.design.area == "border":
        return []
    return [_shape(field.region.buffer(overhang, join_style="mitre"), colours.background)]


def _shape(area: BaseGeometry, colour: str | None) -> Stroke:
    paths = tuple(region.edge_of(area, CLIP_TOLERANCE_MM).paths())
    return Stroke(paths, Style(colour=None, fill=colour), origin="placed")


def _trimmed(strokes: list[Stroke], field: Field, mend: bool = False) -> list[Stroke]:
    if field.design.area == "border" or not strokes:
        return strokes
    pieces = clipped(strokes, field.region)
    for index, patch in _spills(strokes, field.region) if mend else ():
        pieces[index] = [*pieces[index], patch]
    return list(chain.from_iterable(pieces))


def _spills(strokes: Sequence[Stroke], tile: BaseGeometry) -> Iterator[tuple[int, Stroke]]:
    """A line that runs just outside a tile paints inside it. Without that, the seam is nicked."""
    reach = max(map(ink_reach, strokes))
    bundle, owner = Bundle.of_strokes(strokes)
    leaves = ~np.asarray(shapely.contains_properly(tile, shapely.box(*bundle.boxes().T)))
    near = [i for i in np.unique(owner[leaves]).tolist() if strokes[i].style.colour]
    if not near:
        return
    lines = [replace(strokes[i], style=replace(strokes[i].style, fill=None)) for i in near]
    rim = tile.buffer(reach, join_style="mitre").difference(tile)
    for index, lost in zip(near, clipped(lines, rim), strict=True):
        for stroke in lost:
            paths = Bundle.of(stroke.paths)
            factors = [
                1 if p.pressure is None else width_factor(p.pressure.mean()) for p in stroke.paths
            ]
            radii = stroke.style.width / 2 * np.array(factors)
            ink = shapely.buffer(region.as_lines(paths, CLIP_TOLERANCE_MM), radii)
            # Where the line crosses, the round end of what is kept covers some of it.
            ends = region.as_points(paths.ends.ravel())
            crossing = shapely.dwithin(ends, tile, 3 * CLIP_TOLERANCE_MM)
            caps = shapely.union_all(shapely.buffer(ends, radii.repeat(2))[crossing])
            spill = shapely.union_all(ink).intersection(tile)
            if spill.difference(caps).area > NICK * radii.max() ** 2:
                patch = _shape(spill, stroke.style.colour)
                yield index, replace(patch, groups=stroke.groups)


def _closed_where_cut(strokes: list[Stroke], field: Field, settings: Settings) -> list[Stroke]:
    """A piece that the edge runs through is cut along the edge too, so it still comes free."""
    if field.design.area == "border" or settings.cuttable != "off":
        return strokes
    operations = operations_of(strokes, settings)
    bundle, owner = Bundle.of_strokes(strokes)
    loops = bundle.closed | (np.abs(np.diff(bundle.ends)).ravel() <= settings.gap)
    leaves = ~np.asarray(shapely.covers(field.region, shapely.box(*bundle.boxes().T)))
    closed: list[Stroke | None] = list(strokes)
    for index in np.unique(owner[loops & leaves]).tolist():
        stroke, own = strokes[index], owner == index
        if stroke.style.colour and operations[rgb(stroke.style.colour)] == "cut":
            piece = region.filled(bundle.take(own & loops), "evenodd", CLIP_TOLERANCE_MM)
            edge = region.edge_of(piece.intersection(field.region), CLIP_TOLERANCE_MM)
            paths = (*edge.paths(), *bundle.take(own & ~loops).paths())
            closed[index] = replace(stroke, paths=paths) if paths else None
    return [stroke for stroke in closed if stroke]


def _check_room_to_grow(field: Field, settings: Settings) -> None:
    growth = {"off": 0, "weld": settings.thickness, "sticker": 2 * settings.border}
    needed = growth[settings.cuttable]
    if settings.preset != "artwork" and needed and field.design.spacing <= needed:
        raise InputError(
            f"The pieces would run into each other. Make the pattern's spacing over {needed:g} mm."
        )
