"""`sketchkin pattern`: a seamless tile, or a sheet, in which no two motifs are the same."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click
import msgspec

from sketchkin.cli.export import check_options, export_options, write_export
from sketchkin.errors import InputError
from sketchkin.files.settings import Settings
from sketchkin.pattern.design import Colourway, Design, Gradient, Layout
from sketchkin.variation.example import MAX_DRAWINGS, Example

if TYPE_CHECKING:
    from sketchkin.pattern.supply import Varier

MM_IN = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": 25.4}
_LENGTH = r"\s*(\d+\.?\d*|\.\d+)\s*(mm|cm|in|)\s*"
_DEFAULT = Design()


def _length(text: str) -> float:
    if not (match := re.fullmatch(_LENGTH, text.lower())):
        raise ValueError("write it as 5mm or 0.2in")
    return float(match[1]) * MM_IN[match[2]]


def _size(text: str) -> tuple[float, float]:
    if not (match := re.fullmatch(f"{_LENGTH}[x×]{_LENGTH}", text.lower())):
        raise ValueError("write it as 200x200mm or 8x10in")
    return float(match[1]) * MM_IN[match[2] or match[4]], float(match[3]) * MM_IN[match[4]]


def _option(flag: str, name: str, text: str, **kind: Any) -> Callable[[Any], Any]:
    default = getattr(_DEFAULT, name)
    if kind.get("type") is _length:
        default, kind["metavar"] = f"{default:g}mm", "LENGTH"
    return click.option(flag, name, default=default, show_default=True, help=text, **kind)


@click.command()
@click.argument("files", metavar="IN.svg...", nargs=-1, required=True, type=Path)
@click.option(
    "--size",
    "sides",
    type=_size,
    default="200x200mm",
    show_default=True,
    metavar="WxH",
    help="Of the tile or sheet, in mm, cm or in.",
)
@_option("--layout", "layout", "How motifs are placed.", type=click.Choice(get_args(Layout)))
@_option("--seed", "seed", "The same seed gives the same file.")
@click.option("--sheet", is_flag=True, help="Do not repeat: keep whole motifs within the edge.")
@_option("--bleed", "bleed", "Let a sheet's motifs run off it, and trim them.", is_flag=True)
@_option("--motif-size", "size", "The longer side of the largest motif.", type=_length)
@_option("--size-range", "size_range", "How much smaller a motif may be, from 0 to 0.8.")
@_option("--spacing", "spacing", "The least gap between two motifs' ink.", type=_length)
@_option("--turn", "turn", "Turn every motif clockwise by this many degrees.")
@click.option(
    "--turn-range", type=float, help="Degrees either way.  [default: 0; 180 in a scatter]"
)
@_option("--fillers/--no-fillers", "fillers", "Fill a scatter's gaps with smaller motifs.")
@_option("--limit", "limit", "Place no more than this many motifs.", type=int)
@click.option("--share", "shares", type=float, multiple=True, help="Once for each file: its share.")
@_option("--deviation", "deviation", "How far a motif may stray, from 0 to 1.")
@_option(
    "--gradient", "gradient", "The way deviation rises.", type=click.Choice(get_args(Gradient))
)
@_option("--gradient-start", "gradient_start", "The deviation that a gradient starts from.")
@click.option("--ground", metavar="RRGGBB", help="The background colour.")
@export_options(default_preset="artwork")
def pattern(files: tuple[Path, ...], out: Path, settings: Settings, **options: Any) -> None:
    """Make a seamless tile, or a sheet, from variations of one motif or several."""
    from sketchkin.files.reading import read_file
    from sketchkin.pattern.arrange import Brief, arrange
    from sketchkin.pattern.flatten import exported
    from sketchkin.pattern.stock import Stock
    from sketchkin.pattern.supply import Source

    if len(files) > MAX_DRAWINGS:
        raise InputError(f"A pattern takes up to {MAX_DRAWINGS} motifs, and that is {len(files)}.")
    colours, design = _colours(options.pop("ground")), _design(len(files), **options)
    sources, stock = [], Stock()
    for file in files:
        drawing, left_out = read_file(file)
        for sentence in left_out:
            click.echo(f"{file}: {sentence}", err=True)
        strokes = tuple(drawing.visible_strokes())
        try:
            Example((strokes,)).check()
        except InputError as error:
            raise InputError(f"{file}: {error}") from error
        sources.append(Source(strokes, _learned, stock))

    brief = Brief(design, sources)
    placements = list(arrange(brief))
    drawing, settings = exported(brief.field, placements, colours, settings)
    write_export(msgspec.structs.replace(drawing, name=f"{files[0].stem} pattern"), out, settings)
    click.echo(f"Motifs: {len(placements):,}", err=True)


def _learned(example: Example) -> Varier:
    from sketchkin.variation.learning import learn
    from sketchkin.variation.model import Model

    return Model(example, learn(example)).vary


def _colours(ground: str | None) -> Colourway:
    if ground is not None and not re.fullmatch("#?[0-9a-f]{6}", ground.lower()):
        raise InputError("--ground: write it as f4ead5.")
    return Colourway(ground and f"#{ground.lower()[-6:]}")


def _design(
    files: int, sides: tuple[float, float], sheet: bool, turn_range: float | None, **fields: Any
) -> Design:
    if shares := fields["shares"]:
        if len(shares) != files or not min(shares) >= 0 or not max(shares) > 0:
            raise InputError("--share: give it once for each file, as a number from 0 up.")
        fields["shares"] = tuple(share / max(shares) for share in shares)
    if turn_range is not None:
        fields |= {"turn_range": turn_range, "toss": turn_range}
    fields |= {"width": sides[0], "height": sides[1]}
    check_options(Design, fields, {"width": "size", "height": "size", "size": "motif-size"})
    return Design("sheet" if sheet or fields["bleed"] else "tile", **fields)
