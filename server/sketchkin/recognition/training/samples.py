"""Generated ink with its labels and raw features."""

from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Floats, Ints
from sketchkin.recognition.features import shape_blocks
from sketchkin.recognition.shapes import CLASSES
from sketchkin.recognition.sketch import Sketch
from sketchkin.recognition.training.figures import figure
from sketchkin.recognition.training.hand import draw

OTHER_SHARES = 4  # things that are no shape differ most, so they come this many times as often


class Samples(NamedTuple):
    blocks: list[Floats]  # (samples, features) for each block
    labels: Ints

    @property
    def raw(self) -> Floats:
        return np.hstack(self.blocks)


def generate(count: int, seed: int) -> Samples:
    rng = np.random.default_rng(seed)
    labels = rng.integers(len(CLASSES) - 1 + OTHER_SHARES, size=count).clip(0, len(CLASSES) - 1)
    rows = [shape_blocks(Sketch(draw(figure(CLASSES[label], rng), rng))) for label in labels]
    return Samples([np.array(block) for block in zip(*rows, strict=True)], labels)
