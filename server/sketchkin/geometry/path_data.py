"""SVG path data for many paths at once, in absolute M, L, C and Z."""

import numpy as np
from numpy.typing import NDArray

from sketchkin.geometry.bezier import Bools, Floats, Ints, Points
from sketchkin.geometry.bundle import Bundle, is_straight, run_ends

Characters = NDArray[np.uint8]


def curve_data(bundle: Bundle, decimals: int) -> list[str]:
    """The data of each path in the bundle."""
    first, last = run_ends(bundle.counts)
    straight = is_straight(bundle.cubics)
    letters = np.zeros(bundle.cubics.shape, np.uint8)
    letters[first, 0] = ord("M")
    letters[~straight, 1:] = list(b"C  ")
    letters[straight, 3] = ord("L")
    letters[last[bundle.closed & straight[last] & (bundle.counts > 1)], 3] = 0  # Z draws it
    written = letters > 0
    counts = np.add.reduceat(written.sum(axis=1), first)
    return _join(bundle.cubics[written], letters[written], counts, bundle.closed, decimals)


def polygon_data(corners: Points, counts: Ints, decimals: int) -> list[str]:
    """The data of each polygon, given end to end with the number of corners in each."""
    letters = np.full(len(corners), ord("L"), np.uint8)
    letters[run_ends(counts)[0]] = ord("M")
    return _join(corners, letters, counts, np.ones(len(counts), bool), decimals)


def _join(
    points: Points, letters: Characters, counts: Ints, closed: Bools, decimals: int
) -> list[str]:
    # Formatting numbers one at a time would take ten times as long as all the geometry. So each
    # point gets a column of a table of characters, and the blanks are deleted afterwards.
    last = run_ends(counts)[1]
    space, closing, ending = np.zeros((3, len(points)), np.uint8)
    space[:], closing[last[closed]], ending[last] = ord(" "), ord("Z"), ord("\n")
    x, y = _digits(points.real, decimals), _digits(points.imag, decimals)
    table = np.stack([letters, *x, space, *y, closing, ending], axis=1)
    return table.tobytes().translate(None, b"\0").decode("ascii").split("\n")[:-1]


def _digits(values: Floats, decimals: int) -> list[Characters]:
    """The numbers' characters from left to right, with 0 for a needless sign, zero or point."""
    scaled = np.rint(values * 10**decimals)
    largest = int(np.abs(scaled).max(initial=0))
    rest = np.abs(scaled).astype(np.min_scalar_type(largest))
    rows: list[Characters] = []
    needed = np.zeros(len(values), bool)
    for place in range(-decimals, max(1, len(str(largest)) - decimals)):
        higher = rest // 10
        digit = (rest - higher * 10).astype(np.uint8)
        if place == 0:
            rows.append(needed * np.uint8(ord(".")))
        needed = needed | (digit > 0) if place < 0 else (rest > 0) | (place == 0)
        rows.append((digit + np.uint8(ord("0"))) * needed)
        rest = higher
    return [(scaled < 0) * np.uint8(ord("-")), *reversed(rows)]
