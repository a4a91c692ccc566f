"""`sketchkin trace`: an SVG file for each drawing on photos and scans."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click

from sketchkin.cli.split import for_each_image, picture_options
from sketchkin.errors import InputError
from sketchkin.files.framing import cropped
from sketchkin.files.saving import save
from sketchkin.files.writing.svg import artwork_svg
from sketchkin.scan.drawings import SplitSheet


@click.command()
@picture_options
@click.option(
    "--out",
    "-o",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder to write to: a folder in it for each image.",
)
def trace(images: tuple[str, ...], method: str, sensitivity: int, out: Path) -> None:
    """Trace each drawing on photos, scans and PDFs into an SVG file of its own."""
    stem, count = Counter(Path(image).stem.casefold() for image in images).most_common(1)[0]
    if count > 1:
        raise InputError(f"Two images would both be written to {out / stem}. Rename one.")

    def write(image: str, pages: Iterable[SplitSheet]) -> bool:
        name = Path(image).stem
        traced = (strokes for page in pages for strokes in page.trace_all(sensitivity))
        files = [artwork_svg(cropped(strokes, name)) for strokes in traced if strokes]
        for number, content in enumerate(files, start=1):
            save(path := out / name / f"{number:03}.svg", content)
            click.echo(path)
        return bool(files)

    for_each_image(images, method, sensitivity, write)
