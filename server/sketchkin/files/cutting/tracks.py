"""From strokes to the lines that each tool follows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sketchkin.files.cutting import fills
from sketchkin.files.cutting.operations import rgb
from sketchkin.files.settings import Operation, Settings
from sketchkin.geometry.bezier import Ints
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Page, Stroke

PAGE_FIT = 0.005  # of the page's size: how far short of its edges a background may stop


class Tracks(NamedTuple):
    paths: Bundle
    stroke: Ints  # that each path is of


def has_background(strokes: Sequence[Stroke], page: Page) -> bool:
    """Whether the lowest of several strokes is a plain rectangle that paints the whole page."""
    style = strokes[0].style
    if len(strokes) < 2 or not style.fill or style.colour not in (None, style.fill):
        return False
    inset = PAGE_FIT * max(page.width, page.height)
    sheet = fills.areas_of(strokes[:1])[0]
    left, top, right, bottom = sheet.bounds
    covers = max(left, top, page.width - right, page.height - bottom) <= inset
    return bool(covers and sheet.area >= (1 - PAGE_FIT) * (right - left) * (bottom - top))


def tracks_of(
    strokes: Sequence[Stroke], operations: dict[str, Operation], settings: Settings
) -> dict[Operation, Bundle]:
    """Centrelines, outlines and hatching, by operation."""
    lined: dict[Operation, list[int]] = {use: [] for use in (*operations.values(), "engrave")}
    outlined: dict[Operation, list[int]] = {use: [] for use in lined}
    hatched: dict[Operation, list[int]] = {use: [] for use in lined}
    for index, stroke in enumerate(strokes):
        line, fill = (c and operations[rgb(c)] for c in (stroke.style.colour, stroke.style.fill))
        engraved = fill == "engrave" and not settings.hatch
        if line and not (engraved and line == fill):
            lined[line].append(index)
        if fill and (engraved or not line):
            outlined[fill].append(index)
        if fill and settings.hatch:  # cut hatching would shred the part
            hatched["engrave" if fill == "cut" else fill].append(index)

    found: dict[Operation, Tracks] = {}
    for use in (use for use in lined if use != "skip"):
        parts = [_of(lined[use], *Bundle.of_strokes([strokes[i] for i in lined[use]]))]
        if shapes := [strokes[i] for i in outlined[use]]:
            edges = fills.outlines(shapes, use == "engrave") if settings.prepare else None
            parts.append(_of(outlined[use], *(edges or fills.rings(shapes))))
        if shapes := [strokes[i] for i in hatched[use]]:
            hatches = fills.hatching(shapes, settings.hatch, settings.hatch_angle)
            parts.append(_of(hatched[use], *hatches))
        depth = np.concatenate([part.stroke for part in parts])
        order = np.argsort(depth, kind="stable")
        found[use] = Tracks(Bundle.joined([part.paths for part in parts]).take(order), depth[order])
    return _unhidden(found, strokes) if settings.occlude else {u: t.paths for u, t in found.items()}


def _of(chosen: list[int], paths: Bundle, among_chosen: Ints) -> Tracks:
    return Tracks(paths, np.array(chosen, np.intp)[among_chosen])


def _unhidden(found: dict[Operation, Tracks], strokes: Sequence[Stroke]) -> dict[Operation, Bundle]:
    everything = Bundle.joined([tracks.paths for tracks in found.values()])
    depths = [tracks.stroke for tracks in found.values()]
    shown, source = fills.unhidden(everything, np.concatenate(depths), strokes)
    tool = np.arange(len(found)).repeat([len(depth) for depth in depths])[source]
    return {use: shown.take(tool == number) for number, use in enumerate(found)}
