"""What an export can be asked for. Lengths are in millimetres."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Preset = Literal["artwork", "laser", "plotter", "vinyl"]
Format = Literal["svg", "dxf", "pdf", "png"]
Cuttable = Literal["off", "weld", "sticker"]
OffPage = Literal["trim", "grow"]

MAX_PENS = 32
Pen = Annotated[int, Meta(ge=1, le=MAX_PENS)]
Operation = Literal["cut", "score", "engrave", "skip"] | Pen
Rgb = Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z")]


class Settings(Struct, frozen=True, kw_only=True, rename="camel", forbid_unknown_fields=True):
    preset: Preset = "artwork"
    format: Format = "svg"
    dpi: Annotated[float, Meta(ge=10, le=4800)] = 300
    transparent: bool = False
    off_page: OffPage = "trim"
    tile: bool = False  # ink runs on past the page's edge, so shapes are not closed along it
    apart: bool = False  # each outermost group is made cuttable as a piece of its own

    # The rest is for machines.
    operations: dict[Rgb, Operation] = field(default_factory=dict)
    background: bool = False  # keep a fill that covers the whole page
    prepare: bool = True
    # Under the 0.5 mm tabs that makers leave on purpose.
    gap: Annotated[float, Meta(ge=0, le=10)] = 0.3
    kerf: Annotated[float, Meta(ge=0, le=10)] = 0
    hatch: Annotated[float, Meta(ge=0, le=100)] = 0  # the spacing; 0 leaves fills empty
    hatch_angle: Annotated[float, Meta(ge=-360, le=360)] = 45
    occlude: bool = False
    bridges: Annotated[float, Meta(ge=0, le=20)] = 0  # their width
    cuttable: Cuttable = "off"
    thickness: Annotated[float, Meta(ge=0.1, le=100)] = 3  # of welded lines
    border: Annotated[float, Meta(ge=0.1, le=100)] = 3  # around a sticker
    thinnest: Annotated[float, Meta(ge=0, le=50)] = 1  # feature that the material allows
    speed: Annotated[float, Meta(ge=0.1, le=5000)] | None = None  # of cuts and pens, in mm/s
