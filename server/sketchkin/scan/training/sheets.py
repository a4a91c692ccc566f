"""Sheets whose figures are known: patent sheets, framed plates and sketchbook pages."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from sketchkin.scan.raster import Boxes, Pixels, grow
from sketchkin.scan.training.figures import draw_figure
from sketchkin.scan.training.lettering import HEADERS, Hand

SIDE = 768  # the longer side of a sheet, in pixels
MOST_FIGURES = 12
SMALLEST_CELL = 70
Cell = tuple[int, int, int, int]  # x, y, width, height


class ComposedSheet(NamedTuple):
    ink: Pixels
    owners: Pixels  # the number of the figure that each pixel of ink is part of, from 1
    boxes: Boxes


def compose(seed: int) -> ComposedSheet:
    rng = np.random.default_rng(seed)
    shape = [SIDE, int(SIDE * rng.uniform(0.55, 1))]
    ink = np.zeros(shape if rng.random() < 0.7 else shape[::-1], np.uint8)
    owners, hand = np.zeros_like(ink), Hand(rng)
    kind = rng.choice(["patent", "plate", "sketchbook"], p=[0.5, 0.35, 0.15])
    area = _frame(rng, ink, hand) if kind == "plate" else (4, 4, ink.shape[1] - 8, ink.shape[0] - 8)
    count = int(rng.choice([1, 2, 2, 3, 4, rng.integers(5, MOST_FIGURES + 1)]))
    pen = int(rng.choice([1, 1, 2, 3] if kind == "sketchbook" else [1, 1, 1, 1, 2]))
    letters = 0 if kind == "sketchbook" else int(rng.uniform(10, 22 if kind == "plate" else 34))
    for number, cell in enumerate(_cells(rng, area, count), start=1):
        caption = hand.caption(int(rng.integers(1, 16)), letters) if letters else None
        figure, corner = _fill_cell(rng, ink, cell, caption, pen)
        if kind == "plate":
            _point_out(rng, figure, hand)
        _stamp(owners, figure * number, *corner)
    ink |= owners > 0
    specks = rng.choice([0, 0, 30, 200])
    ink[rng.integers(ink.shape[0], size=specks), rng.integers(ink.shape[1], size=specks)] = 1
    if kind == "patent" and rng.random() < 0.8:  # these are published cut down to their ink
        x, y, width, height = cv2.boundingRect(grow(ink, 5))
        ink, owners = ink[y : y + height, x : x + width], owners[y : y + height, x : x + width]
    found = (cv2.boundingRect((owners == n).view(np.uint8)) for n in range(1, owners.max() + 1))
    return ComposedSheet(ink, owners, np.array([(x, y, x + w, y + h) for x, y, w, h in found]))


def _stamp(page: Pixels, tile: Pixels, x: int, y: int) -> None:
    window = page[max(y, 0) :, max(x, 0) :][: tile.shape[0], : tile.shape[1]]
    np.maximum(window, tile[: window.shape[0], : window.shape[1]], out=window)


def _frame(rng: Generator, ink: Pixels, hand: Hand) -> Cell:
    """Rule a frame, perhaps open on one side, with small print round it. Gives the area inside."""
    left, right = (rng.uniform(0.04, 0.2, 2) * ink.shape[1]).astype(int).tolist()
    top, bottom = (rng.uniform(0.04, 0.2, 2) * ink.shape[0]).astype(int).tolist()
    x1, y1, skew = ink.shape[1] - right, ink.shape[0] - bottom, rng.integers(-4, 5)
    corners = np.array([(left, top), (x1, top + skew), (x1 - skew, y1 + skew), (left - skew, y1)])
    ruled = np.roll(corners, rng.integers(4), axis=0).astype(np.int32)
    cv2.polylines(ink, [ruled], rng.random() < 0.7, 1, int(rng.integers(1, 3)))
    for x, y, turns in (left, top - 14, 0), (x1 - 90, y1 + 6, 0), (left - 17, top + 90, 1):
        if rng.random() < 0.8:
            words = hand.write(str(rng.choice(HEADERS)), int(rng.integers(6, 12)))
            _stamp(ink, np.rot90(words, turns), x, y)
    return left + 10, top + 10, x1 - left - 20, y1 - top - 20


def _cells(rng: Generator, area: Cell, count: int) -> list[Cell]:
    """Cut the area in two, and each half again, until there is a cell for each figure."""
    x, y, width, height = area
    upright = rng.random() < width**2 / (width**2 + height**2)
    length, first = width if upright else height, int(rng.integers(1, max(count, 2)))
    gap = int(rng.choice([6, 12, 24, 50]))
    cut = int((length - gap) * np.clip(first / count + rng.normal(0, 0.06), 0.2, 0.8))
    rest = length - gap - cut
    if count == 1 or min(cut, rest) < SMALLEST_CELL:
        return [area]
    one = (x, y, cut, height) if upright else (x, y, width, cut)
    other = (x + cut + gap, y, rest, height) if upright else (x, y + cut + gap, width, rest)
    return _cells(rng, one, first) + _cells(rng, other, count - first)


def _fill_cell(
    rng: Generator, ink: Pixels, cell: Cell, caption: Pixels | None, pen: int
) -> tuple[Pixels, tuple[int, int]]:
    """Write the caption on the sheet. Gives a figure to go beside it, and where it goes."""
    corner, room = np.array(cell[:2]), np.array(cell[2:])
    axis = int(rng.random() < 0.7)  # 1: the caption is above or below
    words = np.zeros((0, 0), np.uint8) if caption is None else np.rot90(caption, 1 - axis)
    if (np.array(words.shape[::-1]) > room * np.roll([0.4, 1], axis)).any():
        words = words[:0, :0]
    extent = np.array(words.shape[::-1])
    band = min(int(extent[axis] * rng.uniform(1.2, 3)), room[axis] // 2)
    room[axis] -= band
    size = room * np.minimum(1, rng.uniform(0.45, 1.25, 2))
    if rng.random() < 0.2:  # an edge-on view
        size[size.argmin()] = rng.uniform(10, 30)
    size = size.astype(int).clip(12, None)
    corner += ((room - size).clip(0, None) * rng.random(2)).astype(int)
    at = corner + ((size - extent) * np.clip(rng.normal(0.5, 0.25), 0, 1)).astype(int)
    at[1 - axis] = np.clip(at[1 - axis], cell[1 - axis], cell[1 - axis] + (room - extent)[1 - axis])
    if rng.random() < 0.6:
        at[axis] = corner[axis] + size[axis] + band - extent[axis]
    else:
        at[axis] = corner[axis]
        corner[axis] += band
    _stamp(ink, words, *at)
    return draw_figure(rng, size[0], size[1], pen), (corner[0], corner[1])


def _point_out(rng: Generator, figure: Pixels, hand: Hand) -> None:
    """Add reference numerals, each with a leader to the drawing."""
    rows, columns = np.nonzero(figure)
    for _ in range(rng.integers(12) if min(figure.shape) > 40 else 0):
        to = rng.integers(len(rows))
        x = int(np.clip(columns[to] + rng.normal(0, 25), 0, figure.shape[1] - 14))
        y = int(np.clip(rows[to] + rng.normal(0, 25), 0, figure.shape[0] - 10))
        cv2.line(figure, (int(columns[to]), int(rows[to])), (x, y), 1)
        _stamp(figure, hand.write(str(rng.integers(1, 40)), 8), x + 2, y)
