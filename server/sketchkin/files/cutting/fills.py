"""Filled shapes for machines: their outlines, their hatching, and what they hide."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
import shapely

from sketchkin.errors import InputError
from sketchkin.geometry import bezier, region
from sketchkin.geometry.bezier import Ints
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Stroke
from sketchkin.geometry.region import Shapes
from sketchkin.geometry.trim import CLIP_TOLERANCE_MM, kept, split_at_edges

MAX_HATCH_LINES = 500_000
NO_AREA_MM = 1e-3


def rings(strokes: Sequence[Stroke]) -> tuple[Bundle, Ints]:
    """The strokes' paths, closed as a fill closes them, and the stroke that each is of."""
    bundle, stroke = Bundle.of_strokes(strokes)
    broad = bundle.breadths() > NO_AREA_MM
    return bundle.shut(~bundle.closed).take(broad), stroke[broad]


def areas_of(strokes: Sequence[Stroke]) -> Shapes:
    """The area that each stroke fills."""
    bundle, stroke = rings(strokes)
    edges = region.as_lines(bundle, CLIP_TOLERANCE_MM)
    plain = (np.bincount(stroke)[stroke] == 1) & shapely.is_ring(edges)
    areas = np.full(len(strokes), shapely.Polygon())
    areas[stroke[plain]] = region.loop_areas(edges[plain])
    for index in np.unique(stroke[~plain]).tolist():
        areas[index] = region.filled_region(strokes[index], CLIP_TOLERANCE_MM)
    return areas


def outlines(strokes: Sequence[Stroke], weld: bool) -> tuple[Bundle, Ints]:
    """The edges of what the strokes fill, and the stroke that each is of.

    Paths that are that edge already keep their curves. With `weld`, strokes of one colour that
    meet become one shape.
    """
    bundle, stroke = rings(strokes)
    areas = areas_of(strokes)
    drawn = np.bincount(stroke, bundle.lengths(CLIP_TOLERANCE_MM), len(strokes))
    redrawn = np.abs(shapely.length(areas) - drawn) > CLIP_TOLERANCE_MM
    if weld:
        colours = np.array([stroke.style.fill for stroke in strokes])
        one, other = shapely.STRtree(areas).query(areas, predicate="intersects")
        meeting = np.unique(one[(one != other) & (colours[one] == colours[other])])
        redrawn[meeting] = True
        for colour in set(colours[meeting]):
            group = meeting[colours[meeting] == colour]
            areas[group[-1]], areas[group[:-1]] = shapely.union_all(areas[group]), shapely.Polygon()
    changed = np.flatnonzero(redrawn)
    edges = [region.edge_of(areas[index], CLIP_TOLERANCE_MM) for index in changed]
    sources = changed.repeat([len(edge.counts) for edge in edges])
    same = ~redrawn[stroke]
    return Bundle.joined([bundle.take(same), *edges]), np.append(stroke[same], sources)


def hatching(strokes: Sequence[Stroke], spacing: float, degrees: float) -> tuple[Bundle, Ints]:
    """Parallel lines across the fills, on one grid, and the stroke that each is of."""
    bundle, stroke = rings(strokes)
    flat = bundle.flatten(CLIP_TOLERANCE_MM)
    grid = cmath.rect(spacing, -math.radians(degrees))
    points, first = flat.points / grid - 0.5j, flat.segments()  # lines lie on whole values of y
    a, b = points[first], points[first + 1]
    low, high = np.ceil(np.minimum(a.imag, b.imag)), np.ceil(np.maximum(a.imag, b.imag))
    if (high - low).sum() > 2 * MAX_HATCH_LINES:
        raise InputError(f"That hatching needs over {MAX_HATCH_LINES:,} lines. Space it wider.")
    edge, step = bezier.ragged_range((high - low).astype(np.intp))
    a, along, y = a[edge], (b - a)[edge], low[edge] + step
    x = a.real + along.real * (y - a.imag) / along.imag
    of = stroke[bundle.owner[flat.cubic[first[edge]]]]

    order = np.lexsort((x, y, of))
    crossings, of = bezier.from_xy(np.column_stack([x, y + 0.5]))[order] * grid, of[order]
    winding = np.cumsum(np.sign(along.imag[order])).astype(np.intp)  # each row sums to nothing
    even_odd = np.array([stroke.style.fill_rule == "evenodd" for stroke in strokes], bool)
    turns = np.flatnonzero(np.diff(region.is_filled(winding, even_odd[of]), prepend=False))
    return Bundle.of_lines(crossings[turns[::2]], crossings[turns[1::2]]), of[turns[::2]]


def unhidden(bundle: Bundle, depth: Ints, strokes: Sequence[Stroke]) -> tuple[Bundle, Ints]:
    """What no opaque fill covers, and the path it came from. `depth` is each path's stroke."""
    opaque = np.flatnonzero([len(stroke.style.fill or "") == len("#rrggbb") for stroke in strokes])
    # Shrunk a little, so that a line along a fill's edge still shows.
    covers = shapely.buffer(areas_of([strokes[i] for i in opaque.tolist()]), -2 * CLIP_TOLERANCE_MM)
    spans = split_at_edges(bundle, covers, CLIP_TOLERANCE_MM)
    cover, span = shapely.STRtree(region.as_points(spans.middle)).query(covers, "contains")
    shows = np.ones(len(spans.cubic), bool)
    owners = bundle.owner[spans.cubic]
    is_under = opaque[cover] > depth[owners][span]
    shows[span[is_under]] = False
    return kept(bundle, spans, shows)
