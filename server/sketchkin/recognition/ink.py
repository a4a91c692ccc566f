"""Ink as plain lines, the form in which it comes from a pen, a teaching pad or a file."""

import numpy as np
import shapely

from sketchkin.errors import InputError
from sketchkin.geometry import codec, polyline
from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Points, from_xy, xy
from sketchkin.geometry.ink import ink_path
from sketchkin.geometry.path import Path
from sketchkin.recognition.sketch import Lines, Sketch

MAX_LINES = 40
MAX_LENGTH = 60  # times the size; a five-turn spiral is 8
DETAIL = 500  # thinned ink is true to one part in this many of its size
EXAMPLE_MM = 40.0
EXAMPLE_DETAIL = 200


def is_legible(lines: Lines) -> bool:
    """Whether the ink is simple enough to be one shape or symbol."""
    size = Box.around(np.concatenate(lines)).size
    return len(lines) <= MAX_LINES and sum(map(polyline.length, lines)) <= MAX_LENGTH * size


def has_strokes(lines: Lines) -> bool:
    """Whether there is more to the ink than dots."""
    return bool(Sketch(lines).strokes)


def check_legible(lines: Lines) -> None:
    if not is_legible(lines):
        raise InputError(
            f"That is too much ink for one shape or symbol. Use up to {MAX_LINES} simple strokes."
        )


def thinned(lines: Lines) -> list[Points]:
    """Without the samples that add nothing."""
    tolerance = Box.around(np.concatenate(lines)).size / DETAIL
    strings = (shapely.LineString(xy(np.append(line, line[-1]))) for line in lines)
    simple = (string.simplify(tolerance, preserve_topology=False) for string in strings)
    return [from_xy(shapely.get_coordinates(string)) for string in simple]


def as_paths(lines: Lines) -> tuple[Path, ...]:
    return tuple(map(Path.from_corners, lines))


def as_example(lines: Lines) -> tuple[Path, ...]:
    """Curves of a standard size, rounded as they will be stored."""
    box = Box.around(np.concatenate(lines))
    scaled = [(line - box.centre) * EXAMPLE_MM / box.size for line in lines]
    paths = [ink_path(line, None, 0, EXAMPLE_MM / EXAMPLE_DETAIL) for line in scaled]
    return codec.decode(codec.encode(paths), tuple[Path, ...])
