"""Keeping parts of paths. What is left of a curve is the same curve."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from sketchkin.geometry import bezier, region
from sketchkin.geometry.bezier import Bools, Floats, Ints, Points
from sketchkin.geometry.bundle import Bundle, Flat, is_straight, lines, run_counts, run_ends
from sketchkin.geometry.drawing import Stroke, new_id
from sketchkin.geometry.outline import end_pressures
from sketchkin.geometry.path import Path
from sketchkin.geometry.region import SLIVER, Shapes

CLIP_TOLERANCE_MM = 0.004  # two of these and a file's rounding stay under what a cutter resolves


class Spans(NamedTuple):
    """Paths cut into short parts, in order. On a straight cubic, t is the share of its length."""

    cubic: Ints
    start: Floats
    stop: Floats
    middle: Points


def split(flat: Flat, segment: Ints, share: Floats) -> Spans:
    """Flattened paths' segments, cut again at a share of each that is named by its first point."""
    whole = flat.segments()
    inner = (share > SLIVER) & (share < 1 - SLIVER)
    places = np.unique(np.append(whole, segment[inner] + share[inner]))
    point = places.astype(np.intp)
    low, high = places - point, np.minimum(np.append(places[1:], np.inf) - point, 1)
    t0 = flat.t[point]
    t1 = np.where(flat.cubic[point + 1] == flat.cubic[point], flat.t[point + 1], 1)
    middle = flat.points[point] + (flat.points[point + 1] - flat.points[point]) * (low + high) / 2
    return Spans(flat.cubic[point], t0 + (t1 - t0) * low, t1 - (t1 - t0) * (1 - high), middle)


def split_at_edges(bundle: Bundle, areas: BaseGeometry | Shapes, tolerance: float) -> Spans:
    """Spans that each lie wholly inside or outside each of the areas."""
    flat = bundle.flatten(tolerance)
    segments = flat.segments()
    a, b = flat.points[segments], flat.points[segments + 1]
    own, _, share = region.crossings(a, b, *region.segments_of(region.rings_of(areas)))
    return split(flat, segments[own], share)


def kept(bundle: Bundle, spans: Spans, keep: Bools) -> tuple[Bundle, Ints]:
    """The paths that the kept spans make, and the path that each came from."""
    if keep.all():
        return bundle, np.arange(len(bundle.counts))
    owner = bundle.owner[spans.cubic]
    whole = np.bincount(owner, ~keep) == 0
    new_path = np.append(True, (owner[1:] != owner[:-1]) | ~keep[:-1])
    new_cubic = (new_path | np.append(True, np.diff(spans.cubic) != 0))[keep]
    head, tail = (np.flatnonzero(keep)[end] for end in run_ends(run_counts(new_cubic)))
    cubics = _sections(bundle.cubics[spans.cubic[head]], spans.start[head], spans.stop[tail])
    counts, source = run_counts(new_path[head]), owner[head][new_path[head]]
    pieces = Bundle(cubics, counts, (bundle.closed & whole)[source])

    # What is left of a closed path runs on across its seam.
    first, last = run_ends(np.bincount(owner))
    seams = np.flatnonzero(bundle.closed & ~whole & keep[first] & keep[last])
    opening, closing = np.searchsorted(source, seams), np.searchsorted(source, seams, "right") - 1
    rank = np.arange(len(source), dtype=float)
    rank[closing] = opening - 0.5
    counts = counts.copy()
    counts[opening] += counts[closing]
    cubics = pieces.take(np.argsort(rank)).cubics
    rest = np.delete(np.arange(len(source)), closing)
    return Bundle(cubics, counts[rest], pieces.closed[rest]), source[rest]


def within(bundle: Bundle, area: BaseGeometry, inside: bool = True) -> tuple[Bundle, Ints]:
    """The parts of the paths inside the area, or outside it, and the path that each came from."""
    spans, covered = _covered(bundle, area)
    return kept(bundle, spans, covered == inside)


def generously(area: BaseGeometry) -> BaseGeometry:
    """The area with room for a line that runs along its edge."""
    return area.buffer(CLIP_TOLERANCE_MM / 2, join_style="mitre")


def clipped(strokes: Sequence[Stroke], area: BaseGeometry) -> list[list[Stroke]]:
    """What shows of each stroke inside the area: itself, nothing, or its fill and its line."""
    generous = generously(area)
    shapely.prepare(generous)
    bundle, owner = Bundle.of_strokes(strokes)
    boxes, first = bundle.boxes(), run_ends(np.bincount(owner))[0]
    low, high = np.minimum.reduceat(boxes[:, :2], first), np.maximum.reduceat(boxes[:, 2:], first)
    crossing = ~np.asarray(shapely.covers(generous, shapely.box(*low.T, *(high + SLIVER).T)))

    left: dict[int, list[Path]] = {index: [] for index in np.flatnonzero(crossing).tolist()}
    paths = [path for index in left for path in strokes[index].paths]
    owners = owner[crossing[owner]].tolist()
    for source, piece in _pieces(paths, generous) if paths else ():
        left[owners[source]].append(piece)
    return [
        _remains(stroke, tuple(left[index]), area, generous) if index in left else [stroke]
        for index, stroke in enumerate(strokes)
    ]


def _covered(bundle: Bundle, area: BaseGeometry) -> tuple[Spans, Bools]:
    spans = split_at_edges(bundle, area, CLIP_TOLERANCE_MM)
    shapely.prepare(area)
    return spans, np.asarray(shapely.intersects_xy(area, spans.middle.real, spans.middle.imag))


def _pieces(paths: Sequence[Path], area: BaseGeometry) -> Iterator[tuple[int, Path]]:
    """The parts of the paths inside the area, with their pressure, and the path each is from."""
    bundle = Bundle.of(paths)
    spans, covered = _covered(bundle, area)
    pieces, source = kept(bundle, spans, covered)
    # Pressure is linear along a cubic, so it can be trimmed as if it were a straight line.
    ramps = bundle._replace(cubics=lines(*np.array(end_pressures(paths), np.complex128)))
    pressures = kept(ramps, spans, covered)[0].cubics.real
    rows = zip(source.tolist(), pieces.paths(), *run_ends(pieces.counts), strict=True)
    for index, piece, first, last in rows:
        if paths[index].pressure is not None:
            values = np.append(pressures[first : last + 1, 0], pressures[last, 3]).clip(0, 1)
            handles = piece.handles_in, piece.handles_out
            piece = Path(piece.anchors, *handles, piece.closed, values[: len(piece.anchors)])
        yield index, piece


def _remains(
    stroke: Stroke, line: tuple[Path, ...], area: BaseGeometry, generous: BaseGeometry
) -> list[Stroke]:
    style, parts = stroke.style, []
    if style.fill:
        fill = region.filled_region(stroke, CLIP_TOLERANCE_MM)
        shown = fill.intersection(area)
        if generous.covers(fill) and len(line) == len(stroke.paths):
            return [replace(stroke, paths=line)]
        if paths := tuple(region.edge_of(shown, CLIP_TOLERANCE_MM).paths()):
            parts.append(replace(stroke, paths=paths, style=replace(style, colour=None)))
    if style.colour and line:
        own_id = new_id() if parts else stroke.id
        parts.append(replace(stroke, paths=line, style=replace(style, fill=None), id=own_id))
    return parts


def _sections(cubics: Points, start: Floats, stop: Floats) -> Points:
    a, d = cubics[:, 0], cubics[:, 3]
    straight = lines(a + (d - a) * start, d - (d - a) * (1 - stop))
    cut = np.where(is_straight(cubics)[:, None], straight, bezier.section(cubics, start, stop))
    return np.where(((start == 0) & (stop == 1))[:, None], cubics, cut)
