"""One way to read some ink."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sketchkin.geometry.path import Path

STEEPNESS = 3.0  # evidence of one, a whole margin, is a confidence of 95%
NEAR_MISS = 0.2  # a reading that lacks more evidence than this is not worth a question


class Reading(NamedTuple):
    label: str  # a shape's label or a symbol's id
    name: str
    taught: bool
    evidence: float  # positive where the reading can be believed
    clean: Callable[[], tuple[Path, ...]]  # makes its clean form, in the ink's place on the page


def confidence(evidence: float) -> float:
    return float(1 + np.tanh(STEEPNESS * evidence / 2)) / 2
