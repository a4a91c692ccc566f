"""Inking: a variation's strands as strokes on the page, in the style of those they came from."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from sketchkin.geometry.affine import Affine
from sketchkin.geometry.drawing import Stroke
from sketchkin.geometry.path import Path
from sketchkin.variation.anatomy import Anatomy
from sketchkin.variation.example import Example, to_page
from sketchkin.variation.strands import Cast, Strand

USUAL_PRESSURE = 0.5  # for a guest that was drawn without any, in a stroke that has some


class Inker:
    def __init__(self, example: Example, anatomies: Sequence[Anatomy]) -> None:
        self._drawings = example.drawings
        self._pages = [to_page(strokes) for strokes in example.drawings]
        self._owners = [[s for s in strokes for _ in s.paths] for strokes in example.drawings]
        beads = [anatomy.beads for anatomy in anatomies]
        self._anchored = np.concatenate([own.anchored for own in beads])
        self._pressure = np.concatenate([own.pressure for own in beads])
        self._sources = [(i, path) for i, own in enumerate(beads) for path in own.path_of.tolist()]

    def strokes(self, drawing: int, cast: Cast | None) -> tuple[Stroke, ...]:
        """With no cast, the drawing's own ink."""
        marks = self._drawings[drawing] if cast is None else self._marks(drawing, cast)
        return tuple(replace(s, id=f"v{i}", origin="placed") for i, s in enumerate(marks))

    def _marks(self, drawing: int, cast: Cast) -> tuple[Stroke, ...]:
        paths: dict[tuple[int, Stroke, int], list[Path]] = {}
        copies: Counter[Stroke] = Counter()
        for place, strands in zip(self._owners[drawing], cast, strict=True):
            if place.locked:
                paths[drawing, place, 0] = list(place.paths)
                continue
            for strand in strands:
                source, path = self._sources[strand.beads[0]]
                owner = self._owners[source][path]
                # An outline and its holes must stay one stroke, or the holes would be filled.
                copies[owner] += len(owner.paths) == 1
                inked = self._path(strand, self._pages[drawing])
                paths.setdefault((source, owner, copies[owner]), []).append(inked)
        return tuple(self._mark(drawing, *key[:2], tuple(own)) for key, own in paths.items())

    def _path(self, strand: Strand, page: Affine) -> Path:
        anchored = self._anchored[strand.beads]
        nodes, pressure = strand.nodes[anchored] * page.a, self._pressure[strand.beads[anchored]]
        if strand.closed:
            nodes[0, 1] = nodes[-1, 1]
            nodes, pressure = nodes[:-1], pressure[:-1]
        anchors = nodes[:, 0] + complex(page.e, page.f)
        kept = None if np.isnan(pressure[0]) else np.nan_to_num(pressure, nan=USUAL_PRESSURE)
        return Path(anchors, nodes[:, 1], nodes[:, 2], strand.closed, kept)

    def _mark(self, drawing: int, source: int, owner: Stroke, paths: tuple[Path, ...]) -> Stroke:
        if source == drawing:
            return replace(owner, paths=paths)
        width = owner.style.width * self._pages[drawing].a / self._pages[source].a
        layer = self._drawings[drawing][0].layer
        return Stroke(paths, replace(owner.style, width=width), layer=layer)
