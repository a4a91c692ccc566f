"""Learning an example: study it, try changes on it, and train the network on its patches."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from msgspec.structs import replace

from sketchkin.geometry.bezier import Points
from sketchkin.geometry.drawing import Stroke
from sketchkin.geometry.path import Path
from sketchkin.variation.anatomy import study
from sketchkin.variation.example import Example
from sketchkin.variation.figure import Figure
from sketchkin.variation.learned import Learned, config
from sketchkin.variation.patches import Lesson, make_patches
from sketchkin.variation.script import WORDS
from sketchkin.variation.training import Batch, Progress, train, untrained
from sketchkin.variation.transformer import Transformer
from sketchkin.variation.trials import suitability

STEPS = 320
STEPS_AFTER_AN_EDIT = 100
BATCH = 20  # sentences
RATE = 0.02
WARM_UP = 0.1  # of the steps
STUDY_SHARE = 0.2  # of the progress bar
SAME_PLACE = 12.0  # a limb whose foot and tip have together moved less is the one learned before
SMALL_EDIT = 0.6  # the share of words that must be the same


def learn(
    example: Example, earlier: bytes | None = None, on_progress: Progress = lambda _: None
) -> bytes:
    """What `Model` needs. After a small edit, pass what was learned before it as `earlier`."""
    example.check()
    on_progress(0)
    anatomies = study(example)
    on_progress(STUDY_SHARE / 2)
    figures = [Figure(anatomies, drawing) for drawing in range(len(anatomies))]
    lesson = Lesson(*map(np.concatenate, zip(*map(_lesson, figures), strict=True)))
    places = np.concatenate([figure.script.places for figure in figures])

    resumed = _resumed(Learned.from_bytes(earlier), places) if earlier else None
    network = resumed or untrained(config(len(places)))
    steps = STEPS_AFTER_AN_EDIT if resumed else STEPS
    rates = np.interp(np.arange(1, steps + 1) / steps, [0, WARM_UP, 1], [0, RATE, RATE / 50])
    loss = train(
        network,
        _batches(lesson, steps),
        rates.tolist(),
        lambda done: on_progress(STUDY_SHARE + (1 - STUDY_SHARE) * done),
    )
    return Learned(anatomies, places, network.weights, loss).to_bytes()


def warm_up() -> None:
    """Load all that learning uses, so that the user's first example does not wait for it."""

    def stop_after_a_step(done: float) -> None:
        if done > STUDY_SHARE:
            raise InterruptedError

    zigzag = Path.from_corners(np.arange(9) + 2j * (np.arange(9) % 2))
    with suppress(InterruptedError):
        learn(Example(((Stroke((zigzag,)),),)), on_progress=stop_after_a_step)


def _lesson(figure: Figure) -> Lesson:
    script = figure.script
    return Lesson(
        suitability(figure), script.ties, np.arange(len(script.ties)) < len(script.counted)
    )


def _batches(lesson: Lesson, steps: int) -> Iterator[Batch]:
    luck = np.random.default_rng(0)
    sentences = luck.permutation(steps * BATCH) % len(lesson.ties)
    words = sentences[:, None] * WORDS + np.arange(WORDS)
    told, odds = (a.astype(np.float32) for a in make_patches(lesson, sentences, luck))
    columns = (np.split(column, steps) for column in (words, told, odds))
    return map(Batch, *columns, strict=True)


def _resumed(earlier: Learned, places: Points) -> Transformer | None:
    """The earlier network, with each word starting as the one that stood nearest to it."""
    moved = np.nan_to_num(np.abs(places[:, None] - earlier.places).sum(axis=2), nan=np.inf)
    if (moved.min(axis=1) < SAME_PLACE).sum() < SMALL_EDIT * np.isfinite(places[:, 0]).sum():
        return None
    words = earlier.weights["words.weight"][moved.argmin(axis=1)]
    return replace(
        earlier, places=places, weights=earlier.weights | {"words.weight": words}
    ).network()
