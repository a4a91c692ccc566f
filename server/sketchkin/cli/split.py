"""`sketchkin split`: where the drawings are on photos and scans."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from sketchkin.errors import InputError
from sketchkin.scan.cleaning import PLAIN, clean
from sketchkin.scan.drawings import BLANK, SplitSheet, split_sheet
from sketchkin.scan.picture import read_pages
from sketchkin.scan.splitting import DEFAULT, SPLITTERS


def picture_options(command: Callable[..., None]) -> Callable[..., None]:
    """The arguments that `split` and `trace` share."""
    for option in (
        click.option(
            "--sensitivity",
            type=click.IntRange(0, 100),
            default=PLAIN,
            show_default=True,
            help="Higher takes in fainter marks.",
        ),
        click.option(
            "--method",
            type=click.Choice(list(SPLITTERS)),
            default=DEFAULT,
            show_default=True,
            help="How to find the drawings.",
        ),
        click.argument("images", metavar="IMAGE...", nargs=-1, required=True),
    ):
        command = option(command)
    return command


def for_each_image(
    images: Iterable[str],
    method: str,
    sensitivity: int,
    use: Callable[[str, Iterable[SplitSheet]], bool],
) -> None:
    """`use` gets an image's pages and says whether they had drawings. One bad image fails the
    command, but does not stop the rest."""
    failed = False
    for image in images:
        try:
            pictures = read_pages(Path(image).read_bytes())
            if not use(image, (split_sheet(clean(p), method, sensitivity) for p in pictures)):
                raise InputError(BLANK)
        except (InputError, FileNotFoundError, IsADirectoryError, PermissionError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            click.ClickException(f"{image}: {reason}").show()
            failed = True
    if failed:
        raise SystemExit(1)


def _print_boxes(image: str, pages: Iterable[SplitSheet]) -> bool:
    found = [page.sheet.picture.in_file_pixels(page.figures.boxes).tolist() for page in pages]
    for number, boxes in enumerate(found if any(found) else [], start=1):
        page = {"page": number} if len(found) > 1 else {}
        click.echo(json.dumps({"file": image, **page, "boxes": boxes}))
    return any(found)


@click.command()
@picture_options
def split(images: tuple[str, ...], method: str, sensitivity: int) -> None:
    """Find the drawings on photos, scans and PDFs. Prints a JSON line for each page."""
    for_each_image(images, method, sensitivity, _print_boxes)
