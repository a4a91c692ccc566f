"""SVG's and CSS's numbers, lengths, colours and transforms. A bad value raises ValueError."""

import cmath
import math
import re
from typing import NamedTuple

from tinycss2.color4 import parse_color

from sketchkin.geometry.affine import Affine, Box

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_QUANTITY = re.compile(rf"({NUMBER.pattern})(%|[a-zA-Z]*)", re.ASCII)
_FUNCTION = re.compile(r"[\s,]*(\w+)\s*\(([^()]*)\)\s*")

PX_PER_INCH = 96
MM_PER_INCH = 25.4
DEFAULT_FONT_PX = 16.0
_PX_PER_UNIT = {
    "": 1,
    "px": 1,
    "in": PX_PER_INCH,
    "pt": PX_PER_INCH / 72,
    "pc": PX_PER_INCH / 6,
    "cm": PX_PER_INCH / MM_PER_INCH * 10,
    "mm": PX_PER_INCH / MM_PER_INCH,
    "q": PX_PER_INCH / MM_PER_INCH / 4,
    "rem": DEFAULT_FONT_PX,
}
_EM_PER_UNIT = {"em": 1, "ex": 0.5, "ch": 0.5}  # CSS's values for when no font is at hand
_DEGREES_PER_UNIT = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_ALIGNMENT = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}
_ORIGINS = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}

Rgba = tuple[float, float, float, float]


class Length(NamedTuple):
    value: float
    unit: str = ""

    def px(self, whole: float, font_size: float = DEFAULT_FONT_PX) -> float:
        """In user units, where 100% is `whole`."""
        if self.unit == "%":
            return self.value * whole / 100
        if self.unit in _EM_PER_UNIT:
            return self.value * _EM_PER_UNIT[self.unit] * font_size
        return self.value * _PX_PER_UNIT[self.unit]


def numbers(text: str) -> list[float]:
    return list(map(float, NUMBER.findall(text)))


def length(text: str) -> Length:
    return Length(*_quantity(text, ("%", *_PX_PER_UNIT, *_EM_PER_UNIT)))


def size(text: str) -> Length:
    """A length that may not be negative."""
    if (value := length(text)).value < 0:
        raise ValueError(text)
    return value


def opacity(text: str) -> float:
    value, unit = _quantity(text, ("", "%"))
    return min(max(value / 100 if unit else value, 0), 1)


def colour(text: str) -> Rgba:
    # Inkscape and CorelDRAW follow a colour with its print equivalent.
    text = re.sub(r"\s(icc-color|device-cmyk|cielab)\(.*", "", text)
    parsed = parse_color(text)
    if parsed is None or isinstance(parsed, str):
        raise ValueError(text)
    channels = parsed.coordinates
    if parsed.space != "srgb":
        from coloraide import Color  # slow to import, and seldom needed

        channels = Color(text.strip()).convert("srgb").coords(nans=False)
    red, green, blue = (min(max(channel or 0, 0), 1) for channel in channels)
    return red, green, blue, parsed.alpha


def hex_colour(rgba: Rgba, opacity: float = 1) -> str | None:
    """The colour as a style holds it, or None if it cannot be seen."""
    channels = bytes(round(255 * channel) for channel in (*rgba[:3], rgba[3] * opacity))
    return f"#{channels[: 3 if channels[3] == 255 else 4].hex()}" if channels[3] else None


def compose(outer: Affine, inner: Affine) -> Affine:
    """The map that applies `inner`, then `outer`."""
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    linear = a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j
    return Affine(*linear, a * k + c * m + e, b * k + d * m + f)


def transform(text: str, reference: Box) -> Affine:
    """A list of SVG or CSS transforms. Percentages are of the reference box."""
    matrix, position = Affine(), 0
    while match := _FUNCTION.match(text, position):
        step = _transform_step(match[1].lower(), _QUANTITY.findall(match[2]), reference)
        matrix, position = compose(matrix, step), match.end()
    if text[position:].strip() not in ("", "none"):
        raise ValueError(text)
    return matrix


def about(matrix: Affine, origin: complex) -> Affine:
    """The map with its origin moved to a point."""
    there, back = Affine.similarity(shift=origin), Affine.similarity(shift=-origin)
    return compose(there, compose(matrix, back))


def transform_origin(text: str, reference: Box) -> complex:
    x, y, *_ = [*text.lower().split(), "center", "center"]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    across, down = (length(_ORIGINS.get(word, word)) for word in (x, y))
    return complex(
        reference.left + across.px(reference.width), reference.top + down.px(reference.height)
    )


def view_box(text: str | None) -> Box | None:
    match numbers(text or ""):
        case [x, y, width, height] if x + width > x and y + height > y:
            return Box(x, y, x + width, y + height)
    return None


def fit_view(view: Box, port: Box, aspect: str) -> Affine:
    """The map from a viewBox to its viewport, as preserveAspectRatio has it."""
    wide, tall = port.width / view.width, port.height / view.height
    if "none" not in aspect:
        wide = tall = (max if "slice" in aspect else min)(wide, tall)
    match = re.search("x(Min|Mid|Max)Y(Min|Mid|Max)", aspect)
    x, y = (_ALIGNMENT[word] for word in (match.groups() if match else ("Mid", "Mid")))
    left = port.left + (port.width - view.width * wide) * x - view.left * wide
    top = port.top + (port.height - view.height * tall) * y - view.top * tall
    return Affine(wide, 0, 0, tall, left, top)


def _quantity(text: str, units: tuple[str, ...]) -> tuple[float, str]:
    match = _QUANTITY.fullmatch(text.strip())
    if not match or match[2].lower() not in units or not math.isfinite(float(match[1])):
        raise ValueError(text)
    return float(match[1]), match[2].lower()


def _radians(text: str) -> float:
    value, unit = _quantity(text, tuple(_DEGREES_PER_UNIT))
    return math.radians(value * _DEGREES_PER_UNIT[unit])


def _transform_step(name: str, quantities: list[tuple[str, str]], reference: Box) -> Affine:
    words = [value + unit for value, unit in quantities]
    neutral = "1" if name.startswith("scale") else "0"
    if name.endswith(("ex", "ey", "wx", "wy")) and len(words) == 1:
        name, words = name[:-1], [*words, neutral] if name[-1] == "x" else [neutral, *words]
    match name, words:
        case "matrix", [_, _, _, _, _, _]:
            return Affine(*(length(word).px(1) for word in words))
        case ("translate", [_] | [_, _]) | ("translate3d", [_, _, _]):
            x, y, *_ = map(length, [*words, neutral])
            return Affine(e=x.px(reference.width), f=y.px(reference.height))
        case "scale", [_] | [_, _]:
            return Affine(a=length(words[0]).px(1), d=length(words[-1]).px(1))
        case "rotate" | "rotatez", [angle, *centre] if len(centre) in (0, 2):
            turn = Affine.similarity(cmath.rect(1, _radians(angle)))
            return about(turn, complex(*(length(word).px(1) for word in centre)))
        case "skew", [_] | [_, _]:
            across, down, *_ = (math.tan(_radians(word)) for word in [*words, neutral])
            return Affine(b=down, c=across)
    raise ValueError(name)
