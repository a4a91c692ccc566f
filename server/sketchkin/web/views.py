"""Strokes and documents as the page is sent them: ready to paint."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from sketchkin.editing.document import Entry, measure
from sketchkin.files.framing import ink_reach
from sketchkin.geometry.affine import Box
from sketchkin.geometry.codec import DECIMALS
from sketchkin.geometry.drawing import Stroke, bounds
from sketchkin.geometry.paint import paint

Message = dict[str, Any]

# Pictures are true to one part in this many of their size.
THUMBNAIL_DETAIL = 400
LARGE_DETAIL = 4000


def stroke_views(entries: Sequence[Entry]) -> list[Message]:
    measure(entries)
    paints = paint([entry.stroke for entry in entries])
    return [
        {
            "id": entry.stroke.id,
            "z": entry.z,
            "layer": entry.stroke.layer,
            "groups": entry.stroke.groups,
            "origin": entry.stroke.origin,
            "locked": entry.stroke.locked,
            "style": entry.stroke.style,
            "box": _rounded(entry.box),
            "paint": elements,
        }
        for entry, elements in zip(entries, paints, strict=True)
    ]


def pictures(drawings: Sequence[Sequence[Stroke]], detail: int = THUMBNAIL_DETAIL) -> list[Message]:
    """A picture of each set of strokes. They are painted together, which is far quicker."""
    boxes = [bounds(s).padded(max(map(ink_reach, s))) if s else None for s in drawings]
    smallest = min((box.size for box in boxes if box and box.size), default=1.0)
    paints = iter(paint([stroke for strokes in drawings for stroke in strokes], smallest / detail))
    return [
        {
            "box": box and _rounded(box),
            "paint": [element for each in islice(paints, len(strokes)) for element in each],
        }
        for strokes, box in zip(drawings, boxes, strict=True)
    ]


def part_views(parts: Message) -> Message:
    """The example's sources are left out: `Learner` sends them once the pen rests."""
    plain = "name", "page", "layers", "pattern"
    views: Message = {name: parts[name] for name in plain if name in parts}
    if "favourites" in parts:
        favourites = parts["favourites"]
        painted = zip(favourites, pictures([f.strokes for f in favourites]), strict=True)
        views["favourites"] = [{"key": favourite.key, **picture} for favourite, picture in painted]
    return views


def _rounded(box: Box) -> list[float]:
    return [round(side, DECIMALS) for side in box]
