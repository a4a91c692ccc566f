"""Ink that lies off the page: finding it, trimming it, or making room for it."""

from collections.abc import Sequence

import numpy as np
import shapely

from sketchkin.files.problems import Problem, counted
from sketchkin.geometry import bezier
from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Bools, Points
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Page, Stroke
from sketchkin.geometry.trim import CLIP_TOLERANCE_MM, generously, within

MARGIN_MM = 1.0  # beyond the ink, on a side where the page has to grow
HAIR_MM = 2 * CLIP_TOLERANCE_MM  # this far off the page is only rounding


def page_area(page: Page) -> shapely.Polygon:
    return shapely.box(0, 0, page.width, page.height)


def _strays(points: Points, page: Page) -> Bools:
    return np.asarray(np.abs(points - clamped(points, page)) > HAIR_MM)


def clamped(points: Points, page: Page) -> Points:
    return np.asarray(points.real.clip(0, page.width) + 1j * points.imag.clip(0, page.height))


def _may_leave(bundle: Bundle, page: Page) -> Bools:
    return np.bincount(bundle.owner, _strays(bundle.cubics, page).any(axis=1)) > 0


def on_page(bundle: Bundle, page: Page) -> Bundle:
    """The paths cut off at the page's edge, in the same order."""
    leaves = _may_leave(bundle, page)
    pieces, source = within(bundle.take(leaves), generously(page_area(page)))
    order = np.argsort(np.append(np.flatnonzero(~leaves), np.flatnonzero(leaves)[source]))
    return Bundle.joined([bundle.take(~leaves), pieces]).take(order)


def overhang(strokes: Sequence[Stroke], page: Page) -> list[Problem]:
    """A warning, if trimming would lose any ink."""
    bundle, stroke = Bundle.of_strokes(strokes)
    leaves = _may_leave(bundle, page)
    lost, source = within(bundle.take(leaves), generously(page_area(page)), inside=False)
    count = len(np.unique(stroke[leaves][source]))
    message = f"Ink off the page is trimmed away, in {counted(count, 'stroke')}."
    return [Problem("off-page", message, lost)] if count else []


def reach(cubics: Points, page: Page) -> Box:
    """A box that holds all that lies off the page, and the page's corner."""
    outside = cubics[_strays(cubics, page).any(axis=1)]
    return Box.around(np.append(bezier.extreme_points(outside), 0))


def grown(page: Page, box: Box) -> tuple[Page, complex, list[Problem]]:
    """A page that holds the box too, how far the ink must move onto it, and a note if it grew."""
    left, top, right, bottom = (
        excess + MARGIN_MM if excess > HAIR_MM else 0
        for excess in (-box.left, -box.top, box.right - page.width, box.bottom - page.height)
    )
    larger = Page(page.width + left + right, page.height + top + bottom)
    message = f"The page grew to {larger.width:.1f} × {larger.height:.1f} mm to hold everything."
    return larger, complex(left, top), [Problem("note", message)] if larger != page else []
