"""The network's choices beside random ones, in the same pipeline, under the same judge.

    python -m benchmarks.variation.quality JUDGE.py EXAMPLES [--seeds 0 1 2] [--sheets FOLDER]

The judge is called as `JUDGE.py EXAMPLES VARIATIONS`, and its last line is its scores as JSON.
Two more are counted here. `together` is the share of changes to a mirrored twin that the other
twin makes too. `eased` is the share of drafts that had to be toned down lest they fold or part.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from sketchkin.files.framing import cropped
from sketchkin.files.reading import read_file
from sketchkin.files.saving import save
from sketchkin.files.writing.svg import artwork_svg
from sketchkin.variation.example import Example, Settings, Slot
from sketchkin.variation.learning import learn
from sketchkin.variation.model import Model
from sketchkin.variation.sampling import draw_luck
from sketchkin.variation.script import TIES

EACH = 8
SURVEY = [Slot(99, i) for i in range(128)]


class RandomModel(Model):
    """Deviates as often as the network does on this drawing, but anywhere that is legal."""

    def __init__(self, example, learned):
        super().__init__(example, learned)
        script = self.figures[0].script
        answers = super().choose(self.figures[0], draw_luck(script, SURVEY, 0), Settings())
        self._rate = (answers != 0)[:, script.legal.any(axis=-1)].mean()

    def choose(self, figure, luck, settings):
        up, down = np.moveaxis(figure.script.legal, -1, 0)
        way = np.where(up & down, np.where(luck.dice < self._rate / 2, 1, -1), 1 * up - down)
        return way * (luck.dice < self._rate)


def habits(model):
    """Whether each change to a twin was shared, and whether each draft overstrained."""
    (figure,) = model.figures
    answers = model.choose(figure, draw_luck(figure.script, SURVEY, 0), Settings())
    is_twin = figure.script.ties[:, 1:] == TIES["mirror"]
    first, second = answers[:, :, :-1][:, is_twin], answers[:, :, 1:][:, is_twin]
    strains = figure.rig.strain(figure.rig.settle(figure.amounts(answers)))
    return (first == second)[(first != 0) | (second != 0)], strains > 1


def score(models, arguments, seed, sheet):
    with tempfile.TemporaryDirectory() as folder:
        for name, model in models.items():
            for i, strokes in enumerate(
                model.vary(Settings(), [Slot(seed, i) for i in range(EACH)])
            ):
                save(Path(folder, name, f"{i}.svg"), artwork_svg(cropped(strokes, name)))
        command = [sys.executable, arguments.judge, arguments.examples, folder]
        command += ["--sheet", arguments.sheets / sheet] if arguments.sheets else []
        return json.loads(subprocess.check_output(command).splitlines()[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path)
    parser.add_argument("examples", type=Path, help="a folder of SVG files")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    parser.add_argument("--sheets", type=Path, help="a folder for the judge's contact sheets")
    arguments = parser.parse_args()

    rivals = defaultdict(dict)
    for file in sorted(arguments.examples.glob("*.svg")):
        example = Example((tuple(read_file(file)[0].visible_strokes()),))
        learned = learn(example)
        rivals["network"][file.stem] = Model(example, learned)
        rivals["random"][file.stem] = RandomModel(example, learned)
    for rival, models in rivals.items():
        together, eased = map(np.concatenate, zip(*map(habits, models.values()), strict=True))
        print(f"{rival:8} together {100 * together.mean():.0f}, eased {100 * eased.mean():.0f}")
        for seed in arguments.seeds:
            print(
                f"  seed {seed}", score(models, arguments, seed, f"{rival}-{seed}.png"), flush=True
            )


if __name__ == "__main__":
    main()
