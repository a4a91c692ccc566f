"""What variations are asked for with. It is quick to import."""

import hashlib
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from sketchkin.errors import InputError
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.bezier import xy
from sketchkin.geometry.drawing import Stroke, bounds
from sketchkin.geometry.path import Path

SIZE = 100.0
MAX_DRAWINGS = 6
MAX_PATHS = 1_000
MAX_ANCHORS = 100_000
MAX_INK = 600  # times the drawing's size; more is a solid scribble with no shape left to vary
MIN_EXTENT_MM = 0.01  # a drawing smaller than this is a dot
SPECK = 0.05  # and so is a path shorter than this, in the units of SIZE
WIDEST_EPSILON = 0.9  # at 1 even a choice that the model rules out would be within ε
RECIPE_VERSION = b"1"  # change it whenever learned models stop fitting the code that reads them

Share = Annotated[float, Meta(ge=0, le=1)]


class Example(Struct, frozen=True, eq=False, dict=True):
    """One drawing, or a few whose parts may mix."""

    drawings: tuple[tuple[Stroke, ...], ...]

    @cached_property
    def key(self) -> str:
        """A hash of all that learning depends on: not colours, ids, locks, position or size."""
        digest = hashlib.sha256(RECIPE_VERSION)
        for strokes in filter(None, self.drawings):
            digest.update(repr(bundles(strokes)).encode())
            for path in normalised(strokes):
                nodes = xy(np.stack([path.anchors, path.handles_in, path.handles_out]))
                pressure = np.empty(0) if path.pressure is None else SIZE * path.pressure
                digest.update(repr((path.closed, len(path.anchors))).encode())
                digest.update(np.rint(10 * np.append(nodes, pressure)).astype(np.int32).tobytes())
        return digest.hexdigest()

    def check(self) -> None:
        """Raise `InputError` unless there is something to learn, within the limits."""
        if not self.drawings or not all(self.drawings):
            raise InputError("There is nothing to vary yet. Draw something first.")
        paths = [path for strokes in self.drawings for stroke in strokes for path in stroke.paths]
        for count, limit, things in (
            (len(self.drawings), MAX_DRAWINGS, "drawings"),
            (len(paths), MAX_PATHS, "strokes"),
            (sum(len(path.anchors) for path in paths), MAX_ANCHORS, "points"),
        ):
            if count > limit:
                raise InputError(
                    f"The example has {count:,} {things}, and the limit is {limit:,}. "
                    "Use a smaller part as the example."
                )
        if sum(map(_ink, self.drawings)) > MAX_INK:
            raise InputError("The example is too dense to vary. Use a smaller part as the example.")


class Settings(Struct, frozen=True):
    deviation: Share = 0.5
    chance: Share = 0.25  # of taking the runner-up where it is within ε of the best

    @property
    def epsilon(self) -> float:
        return WIDEST_EPSILON * self.deviation


class Slot(Struct, frozen=True):
    """A place in a gallery. It fixes every random number of its variation."""

    seed: int
    index: int
    rerolls: int = 0

    def generator(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([*purpose, self.rerolls, self.index, self.seed])


def to_page(strokes: tuple[Stroke, ...]) -> Affine:
    """The map from this package's units to the strokes' place on the page."""
    box = bounds(strokes)
    return Affine.similarity(max(box.size, MIN_EXTENT_MM) / SIZE, box.centre)


def normalised(strokes: tuple[Stroke, ...]) -> list[Path]:
    """Every path of the strokes, in this package's units."""
    page = to_page(strokes)
    inverse = Affine.similarity(1 / page.a, -complex(page.e, page.f) / page.a)
    return [path.transformed(inverse) for stroke in strokes for path in stroke.paths]


def bundles(strokes: tuple[Stroke, ...]) -> list[tuple[int, ...]]:
    """The sets of paths that the user made one thing: a group, or a shape with its holes."""
    members: dict[str | int, list[int]] = {}
    owners = [(i, stroke) for i, stroke in enumerate(strokes) for _ in stroke.paths]
    for path, (i, stroke) in enumerate(owners):
        names: list[str | int] = [i, *stroke.groups]
        for name in names:
            members.setdefault(name, []).append(path)
    return sorted({tuple(paths) for paths in members.values() if 1 < len(paths) < len(owners)})


def _ink(strokes: tuple[Stroke, ...]) -> float:
    """The length of the strokes' control polygons, in times their size."""
    inks = [np.abs(np.diff(path.cubics)).sum() for stroke in strokes for path in stroke.paths]
    size = bounds(strokes).size
    if size < MIN_EXTENT_MM or max(inks) < 2 * SPECK * size / SIZE:
        raise InputError("A dot has no shape to vary. Draw a line or two.")
    return float(sum(inks) / size)
