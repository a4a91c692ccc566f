"""The page of an SVG file, and how long its units really are."""

import re
from contextlib import suppress
from typing import NamedTuple

from sketchkin.files.reading import values
from sketchkin.files.reading.cascade import Look
from sketchkin.files.reading.markup import INKSCAPE, Element
from sketchkin.files.reading.values import MM_PER_INCH, PX_PER_INCH
from sketchkin.geometry.affine import Affine, Box

ILLUSTRATOR_UNITS_PER_INCH = 72
OLD_INKSCAPE_UNITS_PER_INCH = 90  # before 0.92
BROWSER_VIEWPORT = (300, 150)  # what percentages are of when a file states no size


class Frame(NamedTuple):
    matrix: Affine  # from user units to millimetres
    viewport: Box  # in user units
    width: float | None  # in millimetres; None if the file leaves it open
    height: float | None


def is_illustrator(root: Element) -> bool:
    return bool(root.xpath("(/comment() | comment())[contains(., 'Generator: Adobe Illustrator')]"))


def frame_of(root: Element, look: Look) -> Frame:
    view = values.view_box(root.get("viewBox"))
    unit_mm = MM_PER_INCH / _units_per_inch(root, view)
    width, height = (
        _millimetres(look.text(root, side), look, unit_mm) for side in ("width", "height")
    )
    if view is None:
        across, down = BROWSER_VIEWPORT
        viewport = Box(
            0, 0, width / unit_mm if width else across, height / unit_mm if height else down
        )
        return Frame(Affine.similarity(unit_mm), viewport, width, height)
    width = width or (height * view.width / view.height if height else view.width * unit_mm)
    height = height or width * view.height / view.width
    matrix = values.fit_view(view, Box(0, 0, width, height), root.get("preserveAspectRatio", ""))
    return Frame(matrix, view, width, height)


def _units_per_inch(root: Element, view: Box | None) -> float:
    if view is None and re.match(r"0\.([0-8]\d|9[01])", root.get(f"{INKSCAPE}version", "")):
        return OLD_INKSCAPE_UNITS_PER_INCH
    return ILLUSTRATOR_UNITS_PER_INCH if is_illustrator(root) else PX_PER_INCH


def _millimetres(text: str | None, look: Look, unit_mm: float) -> float | None:
    with suppress(ValueError):
        size = values.size(text or "")
        scale = unit_mm if size.unit in ("", "px") else MM_PER_INCH / PX_PER_INCH
        return size.px(0, look.font_size) * scale or None
    return None
