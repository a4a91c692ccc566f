"""CSS's basic shapes, as `clip-path` takes them. A bad one raises ValueError."""

import re

from sketchkin.files.reading import values
from sketchkin.files.reading.commands import Pen
from sketchkin.files.reading.shapes import diagonal, ellipse
from sketchkin.geometry.affine import Box
from sketchkin.geometry.bundle import Bundle


def basic_shape(text: str, box: Box) -> Bundle:
    """The shape on an element's bounding box."""
    pen, corner = Pen(), complex(box.left, box.top)
    name, arguments, _ = re.split(r"[()]", text.lower())
    sizes, _, position = arguments.partition("at ")
    lengths = [values.length(word) for word in re.sub("nonzero|evenodd|,", " ", sizes).split()]
    match name, lengths:
        case "polygon", [_, _, *_]:
            pairs = zip(lengths[::2], lengths[1::2], strict=True)
            corners = [corner + complex(x.px(box.width), y.px(box.height)) for x, y in pairs]
        case "inset", [first, *rest]:
            second = rest[0] if rest else first
            up, right, down, left = [*lengths, *[first, second, first, second][len(lengths) :]]
            x0, x1 = box.left + left.px(box.width), box.right - right.px(box.width)
            y0, y1 = box.top + up.px(box.height), box.bottom - down.px(box.height)
            corners = [complex(x0, y0), complex(x1, y0), complex(x1, y1), complex(x0, y1)]
        case "circle" | "ellipse", _:
            centre = values.transform_origin(position, box)
            radii = [min(centre.real - box.left, box.right - centre.real)]
            radii.append(min(centre.imag - box.top, box.bottom - centre.imag))
            if name == "circle":
                radii = [lengths[0].px(diagonal(box)) if lengths else min(radii)] * 2
            elif lengths:
                radii = [
                    r.px(whole) for r, whole in zip(lengths, (box.width, box.height), strict=True)
                ]
            ellipse(pen, centre, *radii)
            return pen.bundle()
        case _:
            raise ValueError(text)
    pen.move(corners[0])
    pen.lines(corners[1:])
    return pen.bundle()
