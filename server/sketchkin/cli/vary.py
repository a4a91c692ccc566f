"""`sketchkin vary`: variations of SVG files, as SVG files."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from sketchkin.cli.export import check_options
from sketchkin.errors import InputError
from sketchkin.files.framing import cropped
from sketchkin.files.reading import read_file
from sketchkin.files.saving import save
from sketchkin.files.writing.svg import artwork_svg
from sketchkin.geometry.drawing import Stroke
from sketchkin.variation.example import Example, Settings, Slot

MAX_COUNT = 9_999
USUAL = Settings()


@click.command(context_settings={"show_default": True})
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out",
    "-o",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder to write in.",
)
@click.option("--count", default=16, type=click.IntRange(1, MAX_COUNT), help="Variations of each.")
@click.option("--deviation", default=USUAL.deviation, help="From 0 (as drawn) to 1 (bold).")
@click.option(
    "--chance", default=USUAL.chance, help="How often a close runner-up is taken, 0 to 1."
)
@click.option("--seed", default=0, type=click.IntRange(0), help="Another seed gives another set.")
@click.option("--mix", is_flag=True, help="Learn the files together, so that their parts mix.")
@click.option(
    "--recipe",
    default="default",
    type=click.Choice(["default", "paper"]),
    help="The paper's takes minutes to hours.",
)
def vary(
    files: tuple[Path, ...],
    out: Path,
    count: int,
    deviation: float,
    chance: float,
    seed: int,
    mix: bool,
    recipe: str,
) -> None:
    """Learn each SVG file and write variations of it to OUT/NAME/001.svg, 002.svg and so on."""
    check_options(Settings, {"deviation": deviation, "chance": chance}, {})
    if mix and recipe == "paper":
        raise InputError("The paper's recipe learns one drawing at a time, so it cannot --mix.")
    examples = _examples(files)
    if mix:
        examples = {"mix": Example(tuple(e.drawings[0] for e in examples.values()))}
    settings, slots = Settings(deviation, chance), [Slot(seed, i) for i in range(count)]
    for name, example in examples.items():
        draw = _by_paper if recipe == "paper" else _by_default
        for number, strokes in enumerate(draw(example, settings, slots), start=1):
            save(out / name / f"{number:03}.svg", artwork_svg(cropped(strokes, f"{name} {number}")))
        click.echo(out / name)


def _examples(files: tuple[Path, ...]) -> dict[str, Example]:
    """Every file is read and checked before anything is written."""
    examples: dict[str, Example] = {}
    seen: dict[str, Path] = {}
    for path in dict.fromkeys(files):
        if (other := seen.setdefault(path.stem.casefold(), path)) != path:
            raise InputError(f"{other} and {path} would be written to the same folder. Rename one.")
        drawing, left_out = read_file(path)
        examples[path.stem] = Example((tuple(drawing.visible_strokes()),))
        try:
            examples[path.stem].check()
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        for note in left_out:
            click.echo(f"{path}: {note}", err=True)
    return examples


def _by_default(
    example: Example, settings: Settings, slots: list[Slot]
) -> Iterator[tuple[Stroke, ...]]:
    from sketchkin.variation.learning import learn
    from sketchkin.variation.model import Model

    return Model(example, learn(example)).vary(settings, slots)


def _by_paper(
    example: Example, settings: Settings, slots: list[Slot]
) -> Iterator[tuple[Stroke, ...]]:
    from sketchkin.variation.paper import EPSILON, PaperModel

    model = PaperModel(example.drawings[0])
    rates = model.rates()
    with click.progressbar(length=len(rates), label="Training", file=sys.stderr) as bar:
        model.learn(rates, lambda _: bar.update(1))
    return model.vary(EPSILON * settings.deviation / USUAL.deviation, settings.chance, slots)
