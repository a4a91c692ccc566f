"""Inputs of any size, made from real ink in the raw format of Quick, Draw!."""

import json
from itertools import chain, cycle, islice

import numpy as np
from PIL import Image, ImageDraw

from sketchkin.files.exporting import export
from sketchkin.files.settings import Settings
from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.drawing import Drawing, Page, Stroke, Style
from sketchkin.geometry.ink import ink_path
from tests.harness import flat

A4 = Page()
FILLED = 0.8  # of its cell, by a sketch's longer side
ON_A_PICTURE = 6


def read_sketches(file):
    """Each sketch's lines, within a square of side 1."""
    sketches = []
    for row in file.read_text("utf-8").splitlines():
        lines = [np.array(x) + 1j * np.array(y) for x, y, _ in json.loads(row)["drawing"]]
        box = Box.around(np.concatenate(lines))
        sketches.append([(line - complex(box[0], box[1])) / box.size for line in lines])
    return sketches


def cells(count, width, height):
    """Maps from the unit square to so many places on a sheet."""
    across = int(np.ceil(np.sqrt(count * width / height)))
    side = min(width / across, height / np.ceil(count / across))
    corners = (complex(i % across, i // across) + (1 - FILLED) / 2 * (1 + 1j) for i in range(count))
    return [Affine.similarity(FILLED * side, corner * side) for corner in corners]


class Inputs:
    def __init__(self, file, folder):
        self.folder = folder
        self._sketches = read_sketches(file)

    def strokes(self, count):
        """Sketches side by side on an A4 page, fitted as the pen's are, up to so many strokes."""
        style = Style(width=0.005)
        fitted = [
            [ink_path(line, None, style.width, 0.003) for line in lines] for lines in self._sketches
        ]
        chosen, total = [], 0
        for paths in cycle(fitted):
            chosen.append(paths[: count - total])
            if (total := total + len(paths)) >= count:
                break
        placed = zip(chosen, cells(len(chosen), A4.width, A4.height), strict=True)
        return tuple(Stroke((p,), style).transformed(cell) for paths, cell in placed for p in paths)

    def svg(self, count):
        file = self.folder / f"{count}.svg"
        file.write_bytes(export(Drawing(self.strokes(count)), Settings(preset="artwork")))
        return file

    def ink(self, count):
        """So many single strokes, for `sketchkin recognize`."""
        lines = islice(cycle(chain(*self._sketches)), count)
        rows = [json.dumps({"strokes": [np.c_[p.real, p.imag].tolist()]}) for p in lines]
        file = self.folder / f"{count}.jsonl"
        file.write_text("\n".join(rows))
        return file

    def picture(self, megapixels):
        """A JPEG of a few sketches on grainy paper."""
        width = round(np.sqrt(megapixels * 1e6 * A4.width / A4.height))
        height = round(megapixels * 1e6 / width)
        grain = np.random.default_rng(0).integers(225, 240, (height, width), dtype=np.uint8)
        paper = Image.fromarray(grain)
        pen = ImageDraw.Draw(paper)
        for lines, cell in zip(self._sketches, cells(ON_A_PICTURE, width, height), strict=False):
            for line in lines:
                pen.line(flat(cell.map_points(line)), fill=50, width=width // 300, joint="curve")
        file = self.folder / f"{megapixels}.jpg"
        paper.convert("RGB").save(file, quality=90)
        return file
