"""Every splitter on the same sheets: `python -m benchmarks.splitting DATA`.

DATA has `sheets/` with `boxes.json`, `plates/` with `counts.json`, and `sketches/` of SVG files.
Composed sheets come from seeds that no network was trained on.

As in Hoque and others, a figure is found at an IoU above 0.7, and a sheet is wholly right if every
figure is found and there is no other box. Times run from the file's bytes to its boxes.
"""

import json
import time
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from PIL import Image, ImageDraw, ImageOps
from scipy.optimize import linear_sum_assignment

from benchmarks.tracing import lines_of, placed
from sketchkin.geometry.bezier import xy
from sketchkin.scan.cleaning import clean
from sketchkin.scan.drawings import split_sheet
from sketchkin.scan.picture import read_picture
from sketchkin.scan.splitting import SPLITTERS
from sketchkin.scan.training.sheets import compose
from tests.scan.paper import blank, drawn, overlaps, photographed, ruled, saved

UNSEEN_SEED = 2_000_000
INKS = "#e6194b", "#0082c8", "#3cb44b", "#f58230", "#911eb4"


class Case(NamedTuple):
    name: str
    file: bytes
    count: int
    boxes: list | None  # a plate has only a count


def sheets(data):
    for name, truth in json.loads((data / "sheets/boxes.json").read_text()).items():
        yield Case(name, (data / "sheets" / name).read_bytes(), len(truth["boxes"]), truth["boxes"])


def resaved(cases):
    """The same sheets on their sides, at 70% of the size, with wide margins, as JPEG."""
    for name, file, count, boxes in cases:
        image = ImageOps.expand(Image.open(BytesIO(file)).convert("L"), 200, "white")
        x0, y0, x1, y1 = np.transpose(boxes) + 200
        turned = 0.7 * np.transpose([image.height - y1, x0, image.height - y0, x1])
        image = ImageOps.scale(image.transpose(Image.Transpose.ROTATE_270), 0.7)
        yield Case(f"resaved-{name}", saved(image, "JPEG", quality=75), count, turned.tolist())


def plates(data):
    for name, count in json.loads((data / "plates/counts.json").read_text()).items():
        yield Case(name, (data / "plates" / name).read_bytes(), count, None)


def composed(count):
    for seed in range(UNSEEN_SEED, UNSEEN_SEED + count):
        ink, _, boxes = compose(seed)
        yield Case(f"{seed}.png", saved(255 - 255 * ink), len(boxes), boxes.tolist())


def sketchbooks(data, count):
    """Photos of pages, a third of them ruled, each with two to six sketches."""
    sketches = [lines_of(file) for file in sorted((data / "sketches").glob("*.svg"))]
    for seed in range(count):
        rng = np.random.default_rng(seed)
        page, boxes = ruled(blank(1800, 1200)) if seed % 3 == 0 else blank(1800, 1200), []
        for cell in rng.permutation(6)[: rng.integers(2, 7)]:
            size = rng.uniform(220, 500)
            stray = complex(*rng.uniform(-0.5, 0.5, 2)) * (540 - size)
            centre = 600 * complex(cell % 3 + 0.5, cell // 3 + 0.5) + stray
            lines = placed(sketches[rng.integers(len(sketches))], centre, size)
            drawn(page, lines, int(rng.integers(2, 6)))
            points = xy(np.concatenate(lines))
            boxes.append([*points.min(axis=0) - 2, *points.max(axis=0) + 2])
        photo = saved(photographed(page, seed), "JPEG", quality=85)
        yield Case(f"sketchbook-{seed}.jpg", photo, len(boxes), boxes)


def split(case, method):
    start = time.perf_counter()
    picture = read_picture(case.file)
    boxes = split_sheet(clean(picture), method).figures.boxes
    return picture, boxes, time.perf_counter() - start


def count_found(truth, boxes):
    """Each box may find only one figure."""
    close = overlaps(truth, boxes) > 0.7
    return close[linear_sum_assignment(close, maximize=True)].sum()


def overlay(picture, boxes, file):
    image = Image.fromarray(picture.rgb)
    for number, box in enumerate(boxes.tolist()):
        ImageDraw.Draw(image).rectangle(box, outline=INKS[number % len(INKS)], width=6)
    file.parent.mkdir(parents=True, exist_ok=True)
    image.save(file)


def score(cases, method, overlays):
    split(cases[0], method)  # loads the network
    rows = []
    for case in cases:
        picture, boxes, seconds = split(case, method)
        found = count_found(case.boxes, picture.in_file_pixels(boxes)) if case.boxes else np.nan
        rows.append((case.count, len(boxes), found, seconds))
        if overlays:
            overlay(picture, boxes, overlays / method / case.name)
    true, given, found, seconds = np.array(rows).T
    by_boxes = (
        f"{found.sum() / true.sum():.1%} | {(given - found).sum():.0f}"
        f" | {((found == true) & (given == true)).sum()}"
    )
    return (
        f"{by_boxes if cases[0].boxes else ' | | '} | {(given == true).sum()}"
        f" | {np.median(seconds):.2f} | {seconds.max():.2f}"
    )


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--method", "methods", multiple=True, default=list(SPLITTERS))
@click.option("--set", "sets", multiple=True, help="Only this set of sheets.")
@click.option("--overlays", type=click.Path(path_type=Path), help="A folder to draw the boxes in.")
def main(data, methods, sets, overlays):
    sources = {
        "sheets": sheets(data),
        "resaved": resaved(sheets(data)),
        "plates": plates(data),
        "composed": composed(100),
        "sketchbooks": sketchbooks(data, 30),
    }
    for name in sets or sources:
        cases = list(sources[name])
        print(f"\n{name}: {len(cases)}, with {sum(case.count for case in cases)} figures\n")
        print(
            "| method | found | other boxes | wholly right | right count | median s | slowest s |"
        )
        print("|---" * 7 + "|")
        for method in methods:
            print(f"| {method} | {score(cases, method, overlays)} |", flush=True)


if __name__ == "__main__":
    main()
