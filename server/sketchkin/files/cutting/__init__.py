"""Planning a drawing for a laser, a vinyl cutter or a pen plotter."""

from collections.abc import Sequence
from itertools import chain, groupby

import numpy as np

from sketchkin.files import pages
from sketchkin.files.cutting import welding
from sketchkin.files.cutting.bridges import bridged
from sketchkin.files.cutting.job import Job, Pass
from sketchkin.files.cutting.kerf import compensated
from sketchkin.files.cutting.operations import Tool, operations_of, rgb, tools_for
from sketchkin.files.cutting.ordering import ordered
from sketchkin.files.cutting.pieces import NO_NESTING, nesting_of
from sketchkin.files.cutting.tidying import tidied
from sketchkin.files.cutting.tracks import has_background, tracks_of
from sketchkin.files.problems import Problem, counted
from sketchkin.files.settings import Operation, Settings
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Drawing, Page, Stroke
from sketchkin.geometry.trim import clipped


def planned(drawing: Drawing, settings: Settings) -> Job:
    """The drawing's visible strokes as passes of tools, all on the page."""
    strokes, page, problems = drawing.visible_strokes(), drawing.page, []
    if not settings.background and has_background(strokes, page):
        strokes = strokes[1:]
        problems.append(Problem("note", "The background was left out."))
    operations = operations_of(strokes, settings)
    if settings.off_page == "trim" and not settings.tile:
        problems += pages.overhang([s for s in strokes if _uses(s, operations) - {"skip"}], page)
        strokes = _fills_on_page(strokes, page)

    tracks = tracks_of(strokes, operations, settings)
    if settings.off_page == "trim" or settings.tile:
        tracks = {use: pages.on_page(paths, page) for use, paths in tracks.items()}
    if settings.cuttable != "off":
        tracks = _made_cuttable(tracks, strokes, page, operations, settings)
    tools = tools_for(operations, [use for use, paths in tracks.items() if len(paths.counts)])

    job = Job(page, [], operations, np.empty(0, np.complex128), problems)
    for tool in tools:
        job = _with_pass(job, tool, tracks[tool.operation], settings)
    return _with_room(job)


def _uses(stroke: Stroke, operations: dict[str, Operation]) -> set[Operation]:
    return {operations[rgb(c)] for c in (stroke.style.colour, stroke.style.fill) if c}


def _fills_on_page(strokes: Sequence[Stroke], page: Page) -> list[Stroke]:
    """Shapes with no line are closed along the page's edge, so that they still come free."""
    shapes = [stroke for stroke in strokes if not stroke.style.colour]
    shown = dict(zip(shapes, clipped(shapes, pages.page_area(page)), strict=True))
    return list(chain.from_iterable(shown.get(stroke, [stroke]) for stroke in strokes))


def _made_cuttable(
    tracks: dict[Operation, Bundle],
    strokes: Sequence[Stroke],
    page: Page,
    operations: dict[str, Operation],
    settings: Settings,
) -> dict[Operation, Bundle]:
    """A weld replaces what was to be cut. A sticker goes round everything."""
    if settings.off_page == "trim" or settings.tile:
        strokes = list(chain.from_iterable(clipped(strokes, pages.page_area(page))))
    if settings.cuttable == "weld":
        cut = [stroke for stroke in strokes if "cut" in _uses(stroke, operations)]
        sizes = settings.thickness, settings.thinnest
        welds = [welding.welded(piece, *sizes) for piece in _pieces(cut, settings)]
        return tracks | {"cut": Bundle.joined(welds)}
    shown = [stroke for stroke in strokes if _uses(stroke, operations) - {"skip"}]
    if settings.preset == "laser":  # the lines are marked on the piece; vinyl has them printed
        marks = [tracks[use] for use in tracks if use in ("cut", "score")]
        tracks = tracks | {"score": Bundle.joined(marks)}
    stickers = [welding.sticker(piece, settings.border) for piece in _pieces(shown, settings)]
    return tracks | {"cut": Bundle.joined(stickers)}


def _pieces(strokes: Sequence[Stroke], settings: Settings) -> list[list[Stroke]]:
    runs = groupby(strokes, lambda stroke: settings.apart and stroke.groups[:1])
    return [list(run) for _, run in runs]


def _with_pass(job: Job, tool: Tool, paths: Bundle, settings: Settings) -> Job:
    cuts, problems, bridges = tool.operation == "cut", [], job.bridges
    if settings.prepare:
        is_pen, engraves = isinstance(tool.operation, int), tool.operation == "engrave"
        gap = settings.gap if cuts or (engraves and not settings.hatch) else 0
        paths, specks = tidied(paths, gap, keep_dots=is_pen, keep_closed=engraves)
        if count := len(specks.counts):
            message = f"Left out {counted(count, 'speck')}, too small to make."
            problems.append(Problem("note", message, specks))
    if cuts and settings.kerf:
        moved, unmoved = compensated(paths, settings.kerf)
        paths = Bundle.joined([moved, unmoved])
        if count := len(unmoved.counts):
            message = f"No kerf is allowed for on {counted(count, 'open or tiny path')}."
            problems.append(Problem("kerf", message, unmoved))
    if cuts and settings.bridges and len(paths.counts):
        paths, bridges = bridged(paths, settings.bridges + settings.kerf)
    if not len(paths.counts):
        return job._replace(problems=job.problems + problems)
    if settings.prepare:
        start = job.passes[-1].paths.ends[-1, 1] if job.passes else 0
        paths = ordered(paths, nesting_of(paths) if cuts else NO_NESTING, start)
    return job._replace(
        passes=[*job.passes, Pass(tool, paths)], bridges=bridges, problems=job.problems + problems
    )


def _with_room(job: Job) -> Job:
    """The job on a page that holds all of it: a kerf or a border may reach past the edge."""
    if not job.passes:
        return job
    cubics = Bundle.joined([paths for _, paths in job.passes]).cubics
    page, shift, notes = pages.grown(job.page, pages.reach(cubics, job.page))

    def moved(paths: Bundle) -> Bundle:
        return paths._replace(cubics=paths.cubics + shift)

    return job._replace(
        page=page,
        passes=[Pass(tool, moved(paths)) for tool, paths in job.passes],
        bridges=job.bridges + shift,
        problems=[p._replace(where=moved(p.where)) for p in job.problems] + notes,
    )
