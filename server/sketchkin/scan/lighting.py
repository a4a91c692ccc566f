"""How the paper would look with nothing drawn on it, and where it lies in the picture."""

from typing import NamedTuple

import cv2
import numpy as np

from sketchkin.geometry.bezier import Bools
from sketchkin.scan.raster import Blots, Pixels, blots, grow, shrunk, sides

SIDE = 500  # light is estimated on a copy this long
WIDEST_LINE = 13  # in its pixels; anything wider is a filled area, a shadow or the desk
EDGE = 0.1  # bare paper's light changes by less than this share within two pixels
OTHER_TINT = 0.22  # a shadow shifts the ratio of paper's channels by less than this
DEEPEST_SHADOW = 0.3
LEAST_SHADOW, LARGEST_FILL = 0.02, 0.15  # shares of the picture
NECK = 10
MARGIN = 3  # the paper's own edge is no drawing


class Paper(NamedTuple):
    colour: Pixels  # at each pixel of the picture
    extent: Pixels  # a mask, as large as the picture


def is_light_on_dark(rgb: Pixels) -> bool:
    """Whether the ground is dark and the thin marks on it lighter, as with chalk."""
    grey = cv2.cvtColor(np.ascontiguousarray(rgb[::4, ::4]), cv2.COLOR_RGB2GRAY)
    if np.median(grey) > 128:
        return False
    marks = grey.astype(np.float32) - cv2.medianBlur(grey, 15)
    return bool((marks**3).sum() >= 0)


def find_paper(rgb: Pixels) -> Paper:
    kernel = np.ones((WIDEST_LINE, WIDEST_LINE), np.uint8)
    closed = cv2.morphologyEx(cv2.medianBlur(shrunk(rgb, SIDE), 3), cv2.MORPH_CLOSE, kernel)
    ground = np.asarray(closed, np.uint8)
    regions, is_paper, is_lit = _regions(ground)
    paper = _without_spills(regions.mask(is_paper))
    extent = np.ones_like(paper)
    if paper.any() and not paper.all():
        hull = np.zeros_like(paper)
        cv2.fillConvexPoly(hull, cv2.convexHull(cv2.findNonZero(paper)), 1)
        on_paper = regions.covered(hull) > 0.6 * regions.areas
        on_paper &= ~regions.at_border | (sides(regions.boxes).min(axis=1) > 2 * NECK)
        # What is lit and comes in from the side is a shadow or a thumb.
        filled = regions.mask(on_paper & ~is_paper & ~(is_lit & regions.at_border))
        ground = _painted_over(ground, paper, grow(filled, WIDEST_LINE // 2) & (1 - paper))
        extent = 1 - grow((1 - hull) | regions.mask(~on_paper), MARGIN)
    size = rgb.shape[1::-1]
    colour = np.asarray(cv2.resize(ground, size, interpolation=cv2.INTER_LINEAR), np.uint8)
    return Paper(colour, np.asarray(cv2.resize(extent, size, interpolation=cv2.INTER_NEAREST)))


def _regions(ground: Pixels) -> tuple[Blots, Bools, Bools]:
    """The stretches between edges; which are bare paper; and which are light enough to be."""
    level = np.log(ground.astype(np.float32) + 16)
    change = cv2.morphologyEx(level, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    edges = (np.maximum.reduce(cv2.split(change)) > EDGE).view(np.uint8)
    regions = blots(grow(1 - grow(edges, 3), 3))  # an edge with a few holes still divides
    sums = [np.bincount(regions.labels.ravel(), channel.ravel()) for channel in cv2.split(level)]
    colours = np.stack(sums, axis=1) / np.maximum(regions.areas, 1)[:, None]
    light, share = colours.mean(axis=1), regions.areas / edges.size
    share[0] = 0
    main = np.argmax(share * np.exp(3 * light))
    tint = colours - light[:, None]
    alike = np.abs(tint - tint[main]).max(axis=1) < OTHER_TINT
    is_lit = light > light[main] + np.log(DEEPEST_SHADOW)
    is_paper = alike & is_lit & (share > np.where(regions.at_border, LEAST_SHADOW, LARGEST_FILL))
    is_paper[main] = True
    return regions, is_paper, is_lit


def _without_spills(paper: Pixels) -> Pixels:
    """Where its edge is faint, paper runs into the desk through a narrow neck."""
    cores = blots(1 - grow(1 - paper, NECK))
    return paper & grow(cores.mask(cores.areas > LEAST_SHADOW * paper.size), 2 * NECK)


def _painted_over(ground: Pixels, paper: Pixels, filled: Pixels) -> Pixels:
    """The ground with each filled area given the colour of the paper nearest to it."""
    if not filled.any():
        return ground
    _, nearest = cv2.distanceTransformWithLabels(
        1 - paper, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    spread = ground[paper > 0][np.asarray(nearest, np.intp) - 1]
    return np.where(filled[..., None] > 0, np.maximum(ground, spread), ground)
