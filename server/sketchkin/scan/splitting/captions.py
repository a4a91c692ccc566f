"""Telling captions and headers from drawings: they are rows of letters, often starting "Fi"."""

from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Bools, Floats, Ints
from sketchkin.scan.raster import Blots, Boxes, blots, group_boxes, sides
from sketchkin.scan.splitting.pieces import Gap, Pieces

# In shares of the sheet's longer side.
LETTER_HEIGHT = (0.006, 0.06)
LONGEST_RUN = 0.11  # of letters that touch, or are joined up
LARGEST_HANDWRITING = 0.025

WORD_GAP = 0.55  # of the height, on each side of a letter
WINDING = (1.15, 6)  # a letter's edge is this many times its box's; a dash's or a dot's is once
MOST_MARKS = 12  # in a caption
SOLID = 0.72  # a closed shape covers more of its box than this


class Words(NamedTuple):
    numbers: Ints  # for each piece, the line of writing that it is in, or 0
    is_caption: Bools  # for each line


def find_words(pieces: Pieces, gaps: list[Gap], framed: bool) -> Words:
    level, upright = (_rows(pieces, axis) for axis in (0, 1))
    # A letter may fall in a row each way. The longer row has it.
    across, down = (np.bincount(rows)[rows] * (rows > 0) for rows in (level, upright))
    level = level * ~np.isin(level, level[across < down])
    upright = upright * ~np.isin(upright, upright[down <= across])
    numbers = np.unique(np.where(upright > 0, upright + level.max(), level), return_inverse=True)[1]
    boxes = group_boxes(pieces.blots.boxes, numbers)
    named, printed = np.zeros((2, len(boxes)), bool)
    for word, (x0, y0, x1, y1) in enumerate(boxes[1:].tolist(), start=1):
        own = (numbers[pieces.blots.labels[y0:y1, x0:x1]] == word) & pieces.ink[y0:y1, x0:x1]
        turns = (0, 2) if x1 - x0 > y1 - y0 else (1, 3)
        readings = [blots(np.ascontiguousarray(np.rot90(own, turn))) for turn in turns]
        named[word], printed[word] = any(map(_says_fi, readings)), any(map(_is_even, readings))
    numbers = _with_trimmings(pieces.blots, numbers, boxes, named)
    # The bits of a worn line can look like letters, but they all but touch the rest of it.
    clearance = _clearances(pieces, numbers, gaps, boxes)
    is_caption = named & (clearance > np.where(printed | framed, 0.1, 0.4))
    is_caption |= _like(is_caption, boxes) & (clearance > 0.4)
    # A row of doodles looks much like large handwriting, and must not be lost.
    small = sides(boxes).min(axis=1) < LARGEST_HANDWRITING * pieces.side
    kept = is_caption | printed | small | framed
    kept[0] = True
    return Words((np.cumsum(kept) - 1)[numbers] * kept[numbers], is_caption[kept])


def _rows(pieces: Pieces, axis: int) -> Ints:
    """Lines of writing that run along x (axis 0) or y."""
    boxes = pieces.blots.boxes if axis == 0 else pieces.blots.boxes[:, [1, 0, 3, 2]]
    widths, heights = sides(boxes).T
    low, high = (pieces.side * share for share in LETTER_HEIGHT)
    letter = (heights >= low) & (heights <= high) & (widths <= LONGEST_RUN * pieces.side)
    letter &= (widths <= 4 * heights) & (pieces.winding < WINDING[1])
    letter[0] = False

    # Smear the middle of each letter along the line; those that then touch are a row.
    smear = np.zeros((pieces.side // 2 + 1, pieces.side // 2 + 1), np.uint8)
    reach = np.array([-WORD_GAP, 0.3, WORD_GAP, -0.3]) * heights[:, None] + boxes
    for x0, y0, x1, y1 in (reach[letter] / 2).astype(int).clip(0, None).tolist():
        smear[y0 : y1 + 1, x0 : x1 + 1] = 1
    middles = (boxes[:, :2] + boxes[:, 2:]) // 4
    rows = np.asarray(blots(smear).labels[middles[:, 1], middles[:, 0]] * letter, np.intp)
    return np.asarray(rows * _is_writing(pieces, boxes, rows)[rows])


def _is_writing(pieces: Pieces, boxes: Boxes, rows: Ints) -> Bools:
    """A row must be straight, and largely of winding marks that are not all closed shapes."""
    widths, heights = sides(boxes).T
    length, height = sides(group_boxes(boxes, rows)).T
    tallest = np.zeros(len(length))
    np.maximum.at(tallest, rows, heights)
    is_glyph = (pieces.winding > WINDING[0]) & (heights > 0.45 * tallest[rows])
    is_open = is_glyph & (pieces.blots.areas < SOLID * widths * heights)
    glyph_length = np.bincount(rows, is_glyph * widths)
    return np.asarray(
        (height < 1.6 * tallest)
        & (length > 1.4 * height)
        & (glyph_length > 0.3 * length)
        & (np.bincount(rows, is_open * widths) > 0.3 * glyph_length)
        & (np.bincount(rows, is_glyph) >= 2)
    )


def _tall(letters: Blots) -> Ints:
    return 1 + np.flatnonzero(sides(letters.boxes[1:])[:, 1] > 0.35 * len(letters.labels))


def _is_even(letters: Blots) -> bool:
    """Whether the letters stand side by side on one line, as in print."""
    boxes = letters.boxes[_tall(letters)]
    if len(boxes) < 2:
        return False
    on_line = np.abs(boxes[:, 3, None] - boxes[:, 3]) <= 1 + 0.03 * len(letters.labels)
    return bool(on_line.sum(axis=1).max() >= max(2, 0.7 * len(boxes)))


def _says_fi(letters: Blots) -> bool:
    """Whether the word starts with an F, and then a narrow letter."""
    tall = _tall(letters)
    if len(tall) < 3 or len(letters.areas) > MOST_MARKS:
        return False
    first, second = tall[np.argsort(letters.boxes[tall, 0])[:2]]
    x, y = _upright(letters.labels == first)
    narrow = np.ptp(_upright(letters.labels == second)[0]) * np.ptp(letters.boxes[second, 1::2])

    def reach(top: float, bottom: float) -> float:
        return float(x[(y >= top) & (y <= bottom)].max(initial=0) / x.max())

    return bool(
        0.25 < np.ptp(x) < 1.2
        and narrow < 0.6 * np.ptp(letters.boxes[first, 1::2])
        and reach(0, 0.2) > 0.9
        and reach(0.38, 0.62) > reach(0.72, 0.85) + 0.15
        and reach(0.85, 1) < 0.75
    )


def _upright(letter: Bools) -> tuple[Floats, Floats]:
    """The letter's pixels, in units of its height, with its left edge's slant taken out."""
    rows, columns = np.nonzero(letter)
    heights, firsts = np.unique(rows, return_index=True)
    upper, lower = np.array_split(np.stack([heights, columns[firsts]], axis=1), 2)
    rise, shift = np.median(lower, axis=0) - np.median(upper, axis=0)
    x = columns - rows * np.clip(shift / rise, -0.5, 0)
    return (x - x.min() + 0.5) / len(heights), (rows - rows.min()) / len(heights)


def _like(named: Bools, boxes: Boxes) -> Bools:
    """A caption whose letters have run together is known by being the size of the others."""
    if not named.any():
        return named
    shapes = np.sort(sides(boxes), axis=1)
    alike = np.abs(shapes / np.median(shapes[named], axis=0) - 1) < [0.15, 0.25]
    return np.append(False, alike[1:].all(axis=1))


def _clearances(pieces: Pieces, numbers: Ints, gaps: list[Gap], boxes: Boxes) -> Floats:
    """How far each word is from any other mark but a speck, in times its height."""
    heights, clear = sides(boxes).min(axis=1), np.full(len(boxes), np.inf)
    table = np.array(gaps).reshape(-1, 4)
    ends, widths = table[:, :2].astype(np.intp).T, table[:, 2] * pieces.side
    for own, other in ends, ends[::-1]:
        words = numbers[own]
        counts = (words != numbers[other]) & (pieces.blots.lengths[other] > heights[words] / 2)
        np.minimum.at(clear, words[counts], widths[counts])
    return np.asarray(clear / heights.clip(1, None))


def _with_trimmings(pieces: Blots, numbers: Ints, boxes: Boxes, named: Bools) -> Ints:
    """Add each word's full stops, dots and underline, and a caption's far-off number."""
    numbers = numbers.copy()
    for word, box in enumerate(boxes[1:], start=1):
        axis, height = sides(box).argmax(), sides(box).min()
        overhang = np.maximum(box[:2] - pieces.boxes[:, :2], pieces.boxes[:, 2:] - box[2:]) / height
        digit = named[word] & (sides(pieces.boxes)[:, 1 - axis] > 0.6 * height)
        close = (overhang[:, axis] < np.where(digit, 2.8, 0.5)) & (overhang[:, 1 - axis] < 0.3)
        numbers[close & ((numbers == 0) | (digit & ~named[numbers]))] = word
    numbers[0] = 0
    return numbers
