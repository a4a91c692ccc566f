"""The manual's contact sheets: each recipe, run to its end on the project's own drawings.

python -m benchmarks.variation.pictures default|paper OUT.png
"""

import argparse
from pathlib import Path

import numpy as np

from sketchkin.assets import asset_folder
from sketchkin.files.framing import cropped
from sketchkin.files.reading import read_file
from sketchkin.files.saving import save
from sketchkin.files.settings import Settings as FileSettings
from sketchkin.files.sheet import artwork_sheet
from sketchkin.files.writing import png
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.drawing import Stroke, Style, bounds
from sketchkin.geometry.path import Path as Line
from sketchkin.variation.example import Example, Settings, Slot
from sketchkin.variation.learning import learn
from sketchkin.variation.model import Model
from sketchkin.variation.paper import EPSILON, PaperModel

CELL_MM = 30
SLOTS = [Slot(0, i) for i in range(7)]


def by_default():
    for file in sorted((asset_folder("static") / "samples").glob("*.svg")):
        strokes = tuple(read_file(file)[0].visible_strokes())
        example = Example((strokes,))
        yield [strokes, *Model(example, learn(example)).vary(Settings(), SLOTS)]


def by_paper():
    """A sailing boat: best move, runner-up at 25%, runner-up within ε."""
    hull, sail = [70j, 20 + 95j, 80 + 95j, 100 + 70j, 70j], [45 + 70j, 45, 85 + 55j, 45 + 55j]
    boat = tuple(Stroke((Line.from_corners(np.array(p)),), Style(width=1.5)) for p in (hull, sail))
    model = PaperModel(boat)
    print(f"Last loss {model.learn(model.rates(), lambda _: None):.2f}")
    for epsilon, chance in (0, 0), (1, 0.25), (EPSILON, 0.25):
        yield [boat, *model.vary(epsilon, chance, SLOTS)]


def sheet(rows):
    for y, row in enumerate(rows):
        scale = 0.88 * CELL_MM / max(bounds(strokes).size for strokes in row)
        for x, strokes in enumerate(row):
            centre = CELL_MM * complex(x + 0.4 * (x > 0), y)
            place = Affine.similarity(scale, centre - scale * bounds(strokes).centre)
            yield from (stroke.transformed(place) for stroke in strokes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", choices=["default", "paper"])
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    rows = by_paper() if arguments.recipe == "paper" else by_default()
    picture = artwork_sheet(cropped(tuple(sheet(rows)), arguments.recipe))
    save(arguments.out, png.write(picture, FileSettings(dpi=130)))


if __name__ == "__main__":
    main()
