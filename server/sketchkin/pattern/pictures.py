"""Motifs as the page is sent them: ready to paint, in their own units."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

from sketchkin.geometry.affine import Box
from sketchkin.geometry.paint import paint
from sketchkin.pattern.motif import Motif
from sketchkin.pattern.silhouette import silhouette

TOLERANCE = 0.1  # units: half a pixel when a motif is 500 pixels across


def motif_pictures(motifs: Sequence[Motif]) -> list[dict[str, Any]]:
    drawings = [motif.strokes() for motif in motifs]
    paints = iter(paint(list(chain.from_iterable(drawings)), TOLERANCE))
    return [
        {
            "box": [round(side, 1) for side in Box.around(silhouette(motif).hull)],
            "paint": list(chain.from_iterable(islice(paints, len(strokes)))),
        }
        for motif, strokes in zip(motifs, drawings, strict=True)
    ]
