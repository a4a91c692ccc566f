"""`sketchkin export`: a file for a laser, a plotter, a vinyl cutter or a designer."""

import functools
import gc
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click
import msgspec

from sketchkin.errors import InputError
from sketchkin.files.settings import Cuttable, Format, OffPage, Preset, Settings
from sketchkin.geometry.drawing import Drawing

Command = Callable[..., None]

_DEFAULT = Settings()
_NUMBERS = {
    "dpi": "Resolution of a PNG.",
    "gap": "Close a cut shape whose ends are up to this many mm apart.",
    "kerf": "Allow for a beam this many mm wide.",
    "hatch": "Hatch fills with lines this many mm apart.",
    "hatch_angle": "Angle of hatching, in degrees.",
    "bridges": "Hold loose pieces with bridges this many mm wide.",
    "thickness": "Width of welded lines, in mm.",
    "border": "Width of a sticker's border, in mm.",
    "thinnest": "Thinnest feature that the material allows, in mm.",
    "speed": "Speed of cuts and pens in mm/s, for the estimated time.",
}
_SWITCHES = {
    "prepare": "Join, close, undouble, simplify and order paths.",
    "occlude": "Remove lines hidden under fills.",
    "background": "Keep a fill that covers the whole page.",
    "transparent": "Leave a PNG's paper clear.",
}
_CHOICES = {
    "cuttable": (Cuttable, "Weld the lines into one piece, or cut round them."),
    "off_page": (OffPage, "Trim ink that is off the page, or grow the page to hold it."),
}
_FOR_PNG = {"dpi", "transparent"}
_FOR_CUTTERS = {"gap", "kerf", "bridges", "cuttable", "thickness", "border", "thinnest"}
_FOR_ALL = {"preset", "format", "off_page"} | _FOR_PNG


def export_options(default_preset: Preset) -> Callable[[Command], Command]:
    """Gives a command the export options, and calls it with `out` and `settings`."""
    options = [
        click.option(
            "--out",
            "-o",
            required=True,
            type=click.Path(dir_okay=False, path_type=Path),
            help="File to write: .svg, .dxf, .pdf or .png.",
        ),
        click.option(
            "--preset",
            type=click.Choice(get_args(Preset)),
            default=default_preset,
            show_default=True,
            help="What the file is for.",
        ),
        click.option(
            "--map",
            "operations",
            multiple=True,
            metavar="RRGGBB=USE",
            help="Use a colour to cut, score, engrave or skip, or give it a pen's number.",
        ),
        *(_option(n, text, type=click.Choice(get_args(k))) for n, (k, text) in _CHOICES.items()),
        *(_option(name, text, type=float) for name, text in _NUMBERS.items()),
        *(_option(name, text, is_flag=True) for name, text in _SWITCHES.items()),
    ]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(out: Path, **given: Any) -> None:
            chosen = {name: given.pop(name) for name in Settings.__struct_fields__ if name in given}
            command(out=out, settings=_settings(out, chosen), **given)

        return functools.reduce(lambda wrapped, option: option(wrapped), reversed(options), run)

    return decorate


def _option(name: str, text: str, **kind: Any) -> Callable[[Any], Any]:
    flag = name.replace("_", "-")
    spelling = f"--{flag}/--no-{flag}" if kind.get("is_flag") else f"--{flag}"
    return click.option(
        spelling, default=getattr(_DEFAULT, name), show_default=True, help=text, **kind
    )


def _settings(out: Path, chosen: dict[str, Any]) -> Settings:
    suffix = out.suffix.lower().removeprefix(".")
    if suffix not in get_args(Format):
        raise InputError(f"{out}: the name must end in .svg, .dxf, .pdf or .png.")
    chosen |= {"format": suffix, "operations": dict(map(_mapping, chosen["operations"]))}
    check_options(Settings, chosen, {"operations": "map"})
    _refuse_idle(chosen)
    return Settings(**chosen)


def _refuse_idle(chosen: dict[str, Any]) -> None:
    """An option that silently did nothing would be found out on the machine."""
    for name in (name for name, value in chosen.items() if value != getattr(_DEFAULT, name)):
        flag = "--map" if name == "operations" else f"--{name.replace('_', '-')}"
        if name in _FOR_PNG and chosen["format"] != "png":
            raise InputError(f"{flag} is for a .png file.")
        if name in _FOR_CUTTERS and chosen["preset"] not in ("laser", "vinyl"):
            raise InputError(f"{flag} is for --preset laser or vinyl.")
        if name not in _FOR_ALL and chosen["preset"] == "artwork":
            raise InputError(f"{flag} is for --preset laser, plotter or vinyl.")


def check_options(
    kind: type[msgspec.Struct], chosen: dict[str, Any], flags: dict[str, str]
) -> None:
    """Hold values to the bounds of their fields. `flags` names the options spelled otherwise."""
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    for name, value in chosen.items():
        try:
            msgspec.convert(value, fields[name].type)
        except msgspec.ValidationError as error:
            flag = flags.get(name, name.replace("_", "-"))
            reason = re.sub(r"`(float|int)`", "a number", str(error).partition(" - at")[0])
            raise InputError(f"--{flag}: {reason}.") from error


def _mapping(text: str) -> tuple[str, str | int]:
    match = re.fullmatch(r"#?([0-9a-f]{6})=(?:(cut|score|engrave|skip)|([0-9]{1,9}))", text.lower())
    if not match:
        raise InputError(f"--map {text}: write it as ff0000=cut, or as 0000ff=2 for a pen.")
    return f"#{match[1]}", match[2] or int(match[3])


def write_export(drawing: Drawing, out: Path, settings: Settings, check: bool = False) -> None:
    """Write the file whole or not at all, then say what the user should know of it."""
    from sketchkin.files.cutting.checks import checked
    from sketchkin.files.exporting import laid_out
    from sketchkin.files.saving import save

    layout = laid_out(drawing, settings)
    job, problems = layout.job, layout.problems
    if job and (
        absent := [colour for colour in settings.operations if colour not in job.operations]
    ):
        raise InputError(
            f"--map: the drawing has no {absent[0]}. It has {', '.join(job.operations)}."
        )
    if job and check:
        problems = problems + checked(job, settings)
    save(out, layout.written(settings))
    for problem in problems:
        click.echo(problem.message, err=True)
    if job and len(job.operations) > 1:
        uses = (f"{colour}={use}" for colour, use in job.operations.items())
        click.echo(f"Colours: {' '.join(uses)} (change them with --map)", err=True)
    if job and check:
        paths, length, travel, seconds = job.totals(settings)
        click.echo(
            f"Paths: {paths:,}. Length: {length:,.0f} mm. Travel: {travel:,.0f} mm."
            f" Time: about {seconds / 60:,.1f} min.",
            err=True,
        )
    click.echo(out)


@click.command()
@click.argument("source", metavar="IN.svg", type=click.Path(path_type=Path))
@export_options(default_preset="laser")
@click.option("--check", is_flag=True, help="Report open cuts, loose pieces, thin places and time.")
def export(source: Path, out: Path, settings: Settings, check: bool) -> None:
    """Write an SVG file or a saved drawing as a file that a machine runs untouched."""
    from sketchkin.files.reading import Imported, read_file

    gc.disable()  # collections would take a fifth of the time, and the process soon ends
    if out.resolve() == source.resolve():
        raise InputError(f"{out}: this would write over the drawing itself. Choose another name.")
    if source.suffix.lower() == ".sketchkin":
        from sketchkin.store.portable import unpacked

        drawing, left_out = Imported(unpacked(source.read_bytes()).document().drawing())
    else:
        drawing, left_out = read_file(source)
    write_export(drawing, out, settings, check)
    for sentence in left_out:
        click.echo(sentence, err=True)
