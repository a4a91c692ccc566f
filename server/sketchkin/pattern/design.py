"""What the user asks of a pattern. Lengths are millimetres and angles are degrees, clockwise."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from sketchkin.files.settings import Rgb
from sketchkin.geometry.drawing import MAX_REACH_MM, Id
from sketchkin.variation.example import MAX_DRAWINGS, Settings, Share

MAX_MOTIFS = 10_000
MAX_GUIDES = 1_000
MAX_COLOURWAYS = 24
MAX_INKS = 256

Area = Literal["tile", "sheet", "fill", "border"]
Layout = Literal["grid", "half-drop", "brick", "hex", "mirror", "radial", "scatter"]
Gradient = Literal["none", "across", "down", "outward"]

Length = Annotated[float, Meta(ge=1, le=MAX_REACH_MM)]
Swing = Annotated[float, Meta(ge=0, le=180)]
Seed = Annotated[int, Meta(ge=0, le=2**53)]


class Design(Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    """All that decides which motif goes where."""

    area: Area = "tile"
    width: Length = 200.0
    height: Length = 200.0
    guides: Annotated[tuple[Id, ...], Meta(max_length=MAX_GUIDES)] = ()  # to fill or to follow
    bleed: bool = False  # motifs run off a sheet or a shape, and are trimmed
    bend: bool = True  # a border's motifs curve with its path

    layout: Layout = "scatter"
    spacing: Annotated[float, Meta(ge=0, le=1000)] = 2.0  # the least, from ink to ink
    fillers: bool = True  # smaller motifs fill a scatter's gaps
    limit: Annotated[int, Meta(ge=1, le=MAX_MOTIFS)] | None = None

    size: Length = 36.0  # the longer side of the largest source
    size_range: Annotated[float, Meta(ge=0, le=0.8)] = 0.15  # how much smaller one may be
    turn: Annotated[float, Meta(ge=-180, le=180)] = 0.0
    turn_range: Swing = 0.0  # either way, in ordered layouts and borders
    toss: Swing = 180.0  # the same in a scatter
    shares: Annotated[tuple[Share, ...], Meta(max_length=MAX_DRAWINGS)] = ()  # missing ones are 1

    deviation: Share = Settings().deviation
    gradient: Gradient = "none"  # deviation then rises from `gradient_start`
    gradient_start: Share = 0.05
    seed: Seed = 0

    @property
    def on_page(self) -> bool:
        """Whether the pattern belongs to strokes on the page, and not to a sheet of its own."""
        return self.area in ("fill", "border")

    @property
    def scattered(self) -> bool:
        return self.layout == "scatter" and self.area != "border"

    @property
    def turns(self) -> tuple[float, float]:
        swing = self.toss if self.scattered else self.turn_range
        return self.turn - swing, self.turn + swing

    def wrapped(self, point: complex) -> complex:
        """In a tile, the repeat of the point that lies within it."""
        if self.area != "tile":
            return point
        return complex(point.real % self.width, point.imag % self.height)


class Colourway(Struct, frozen=True):
    background: Rgb | None = None
    # What each of the example's colours becomes.
    inks: Annotated[dict[Rgb, Rgb], Meta(max_length=MAX_INKS)] = field(default_factory=dict)

    def recoloured(self, colour: str | None) -> str | None:
        """It stays as transparent as it was."""
        return colour and self.inks.get(colour[:7], colour[:7]) + colour[7:]


class Pattern(Struct, frozen=True):
    design: Design = Design()
    colours: Colourway = field(default_factory=Colourway)
    colourways: Annotated[tuple[Colourway, ...], Meta(max_length=MAX_COLOURWAYS)] = ()
