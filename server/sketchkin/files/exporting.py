"""From a drawing and settings to a file."""

from importlib import import_module
from typing import NamedTuple

from msgspec.structs import replace

from sketchkin.errors import InputError
from sketchkin.files import pages
from sketchkin.files.cutting import planned
from sketchkin.files.cutting.job import Job
from sketchkin.files.cutting.plain import machine_sheet
from sketchkin.files.framing import ink_reach
from sketchkin.files.problems import Problem
from sketchkin.files.settings import Settings
from sketchkin.files.sheet import Sheet, artwork_sheet
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.drawing import Drawing, bounds

NOTHING = "There is nothing to export."


class Layout(NamedTuple):
    sheet: Sheet
    problems: list[Problem]
    job: Job | None = None  # for a machine

    def written(self, settings: Settings) -> bytes:
        if not self.sheet.layers:
            raise InputError(f"{NOTHING} All of it is skipped, off the page or too small.")
        name = "plain_svg" if self.job and settings.format == "svg" else settings.format
        writer = import_module(f"sketchkin.files.writing.{name}")
        content: bytes = writer.write(self.sheet, settings)
        return content


def export(drawing: Drawing, settings: Settings) -> bytes:
    return laid_out(drawing, settings).written(settings)


def laid_out(drawing: Drawing, settings: Settings) -> Layout:
    if not drawing.visible_strokes():
        raise InputError(f"{NOTHING} Draw something first.")
    if settings.preset == "artwork":
        return _artwork(drawing, settings)
    job = planned(drawing, settings)
    return Layout(machine_sheet(job, drawing.name, settings), job.problems, job)


def _artwork(drawing: Drawing, settings: Settings) -> Layout:
    """The page itself hides what is off it, so nothing needs to be trimmed."""
    strokes = drawing.visible_strokes()
    if settings.tile:
        return Layout(artwork_sheet(drawing), [])
    if settings.off_page == "trim":
        return Layout(artwork_sheet(drawing), pages.overhang(strokes, drawing.page))
    box = bounds(strokes).padded(max(map(ink_reach, strokes)))
    page, shift, notes = pages.grown(drawing.page, box)
    moved = tuple(stroke.transformed(Affine.similarity(shift=shift)) for stroke in strokes)
    return Layout(artwork_sheet(replace(drawing, strokes=moved, page=page)), notes)
