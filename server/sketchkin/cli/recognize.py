"""`sketchkin recognize`: name the shape or symbol in each line of a file of ink."""

import json
from collections import defaultdict
from pathlib import Path

import click

from sketchkin.errors import InputError
from sketchkin.recognition import ink
from sketchkin.recognition.lessons import Symbol
from sketchkin.recognition.reading import confidence
from sketchkin.recognition.recogniser import Recogniser
from sketchkin.recognition.samples import Sample, read_samples
from sketchkin.recognition.sketch import Sketch
from sketchkin.recognition.symbols import Method, Symbols

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", metavar="INK.jsonl", type=FILE)
@click.option("--teach", metavar="INK.jsonl", type=FILE, help="Labelled examples of symbols.")
@click.option(
    "--method",
    type=click.Choice(["both", "svm", "grammar"]),
    default="both",
    show_default=True,
    help="What reads taught symbols.",
)
@click.option("--turns", is_flag=True, help="Taught symbols are the same at any angle.")
def recognize(file: Path, teach: Path | None, method: Method, turns: bool) -> None:
    """Name the shape in each line of INK.jsonl, or the nearest taught symbol.

    A line is {"strokes": [[[x, y], ...], ...]}, with a "label" when it teaches.
    """
    if not teach and (turns or method == "grammar"):
        raise InputError("The grammar and --turns are for taught symbols. Add --teach INK.jsonl.")
    samples = read_samples(file)
    if teach:
        symbols = _taught(teach, turns)
        results = (_as_symbol(symbols, sample, method) for sample in samples)
    else:
        recogniser = Recogniser()
        results = (_as_shape(recogniser, sample) for sample in samples)
    for result in results:
        click.echo(json.dumps(result))


def _taught(file: Path, turns: bool) -> Symbols:
    """Each symbol's id is its label as JSON, so that a number comes back as a number."""
    examples = defaultdict(list)
    for sample in read_samples(file):
        if sample.label is None:
            raise InputError(f"{file}, line {sample.number}: an example needs a label.")
        if not sample.has_shape:
            raise InputError(
                f"{file}, line {sample.number}: an example needs a line or two of ink."
            )
        examples[json.dumps(sample.label)].append(ink.as_paths(sample.lines))
    if not examples:
        raise InputError(f"{file} has no examples.")
    return Symbols().teaching([Symbol(k, k, tuple(inks), turns) for k, inks in examples.items()])


def _as_symbol(symbols: Symbols, sample: Sample, method: Method) -> dict[str, object]:
    if not sample.lines:
        return {"label": None, "confidence": 1.0}
    best = symbols.nearest(Sketch(sample.lines), method)
    return {"label": json.loads(best.label), "confidence": round(confidence(best.evidence), 3)}


def _as_shape(recogniser: Recogniser, sample: Sample) -> dict[str, object]:
    readings = recogniser.read(Sketch(sample.lines)).readings if sample.has_shape else []
    if not readings:
        return {"label": None, "confidence": 1.0}
    best = readings[0]
    sure = round(confidence(abs(best.evidence)), 3)
    if best.evidence <= 0:
        return {"label": None, "confidence": sure}
    return {"label": best.label, "confidence": sure, "form": best.name}
