"""The recipe of the StrokeCoder paper, in which a word is a whole move.

It takes minutes to hours where the default takes a second, and is here to be compared with.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

import numpy as np

from sketchkin.errors import InputError
from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.bezier import Floats, Ints, from_xy, xy
from sketchkin.geometry.drawing import Stroke
from sketchkin.geometry.fit import Ink, fit_paths
from sketchkin.geometry.path import Path
from sketchkin.variation.example import SIZE, Example, Slot, normalised, to_page
from sketchkin.variation.rule import choose
from sketchkin.variation.training import Batch, Progress, train, untrained
from sketchkin.variation.transformer import Array, Config, softmax

PATCHES = 1_500
BATCH = 500
EPOCHS = 100
CONTEXT = 16
EPSILON = 0.0005
JITTER = 5.0
SMALLEST_SCALE = 0.5
# The paper leaves these three open.
FIT_TOLERANCE = 0.8
WARM_UP = 0.25  # of the steps
LONGEST = 3  # an image that has not ended at this many times the example's words is cut off

MAX_MOVES = 200  # time grows with their square, and passes two days on two cores about here
PATH_END, IMAGE_END = 0, 1  # the other words are moves


class PaperModel:
    def __init__(self, strokes: tuple[Stroke, ...], patches: int = PATCHES) -> None:
        Example((strokes,)).check()
        self._style, self._page = strokes[0].style, to_page(strokes)
        paths = _few_curves(normalised(strokes))
        moves = sum(len(path.anchors) for path in paths)
        if moves > MAX_MOVES:
            raise InputError(
                f"The drawing has {moves:,} moves, and the paper's recipe takes up to {MAX_MOVES}."
            )
        self._longest = LONGEST * (moves + len(paths))
        luck = np.random.default_rng(0)
        self._moves, self._text = _as_words([_patch(paths, luck) for _ in range(patches)])
        words = len(self._moves)
        config = Config(
            words, 0, 1, words, width=52, layers=6, heads=4, context=CONTEXT, expansion=4
        )
        self.network = untrained(config)

    def rates(self, epochs: int = EPOCHS) -> list[float]:
        """One for each step: the schedule of Vaswani and others."""
        steps = np.arange(1, epochs * ceil((len(self._text) - 1) // CONTEXT / BATCH) + 1)
        rise = steps * (WARM_UP * len(steps)) ** -1.5
        return list((self.network.config.width**-0.5 * np.minimum(steps**-0.5, rise)).tolist())

    def learn(self, rates: Sequence[float], on_progress: Progress) -> float:
        return train(self.network, self._batches(), rates, on_progress)

    def vary(
        self, epsilon: float, chance: float, slots: Iterable[Slot]
    ) -> Iterator[tuple[Stroke, ...]]:
        for slot in slots:
            words = np.array(self._write(epsilon, chance, slot.generator()))
            runs = (
                run[run > IMAGE_END] for run in np.split(words, np.flatnonzero(words == PATH_END))
            )
            yield tuple(self._stroke(self._moves[run]) for run in runs if len(run))

    def _batches(self) -> Iterator[Batch]:
        """Each epoch cuts the text at other places, as the sampler's sliding window will."""
        luck = np.random.default_rng(0)
        while True:
            text = np.roll(self._text, luck.integers(CONTEXT))
            sections = np.lib.stride_tricks.sliding_window_view(text, CONTEXT + 1)[::CONTEXT]
            order = luck.permutation(len(sections))
            for first in range(0, len(order), BATCH):
                batch = sections[order[first : first + BATCH]]
                yield Batch(batch[:, :-1], _no_cues(batch[:, :-1]), batch[:, 1:, None])

    def _write(self, epsilon: float, chance: float, luck: np.random.Generator) -> list[int]:
        """As in the paper, an image follows on from the end of another."""
        lead = luck.choice(np.flatnonzero(self._text == IMAGE_END)) + 1
        before, words = self._text[:lead][-CONTEXT:].tolist(), list[int]()
        while len(words) < self._longest and IMAGE_END not in words:
            seen = np.array([[*before, *words][-CONTEXT:]])
            odds = softmax(self.network(seen, _no_cues(seen))[0, -1, 0])
            odds[: 0 if words else IMAGE_END + 1] = 0  # no image is empty
            words.append(int(choose(odds, np.array(luck.random()), epsilon, chance)))
        return words

    def _stroke(self, moves: Floats) -> Stroke:
        steps, handles_in, handles_out = from_xy(moves.reshape(-1, 3, 2)).T
        path = Path(steps.cumsum() - SIZE / 2 * (1 + 1j), handles_in, handles_out)
        return Stroke((path.transformed(self._page),), self._style, origin="placed")


def _no_cues(words: Ints) -> Array:
    return np.zeros((*words.shape, 0), np.float32)


def _few_curves(paths: list[Path]) -> list[Path]:
    """The paths refitted, left open, and small enough to stay on the page however they turn."""
    lines = [path.flatten(FIT_TOLERANCE / 10) for path in paths]
    shrink = SIZE / 2 / (max(np.abs(line).max() for line in lines) + JITTER * 2**0.5)
    return fit_paths([Ink(shrink * line) for line in lines], FIT_TOLERANCE)


def _patch(paths: list[Path], luck: np.random.Generator) -> list[Path]:
    """The six operations: shuffle, reverse, jitter, rotate, scale and translate."""
    shuffled = [paths[i] for i in luck.permutation(len(paths)).tolist()]
    turned = [path.reversed() if luck.random() < 0.5 else path for path in shuffled]
    jittered = [
        Path(
            p.anchors + from_xy(luck.uniform(-JITTER, JITTER, (len(p.anchors), 2))),
            p.handles_in,
            p.handles_out,
        )
        for p in turned
    ]
    factor = luck.uniform(SMALLEST_SCALE, 1) * np.exp(2j * np.pi * luck.random())
    box = Box.around(factor * np.concatenate([path.anchors for path in jittered]))
    shift = complex(
        luck.uniform(-box.left, SIZE - box.right), luck.uniform(-box.top, SIZE - box.bottom)
    )
    return [path.transformed(Affine.similarity(factor, shift)) for path in jittered]


def _as_words(patches: list[list[Path]]) -> tuple[Floats, Ints]:
    """Each word's move (step, handle in, handle out), and all the patches as one text."""
    rows = []
    for paths in patches:
        for path in paths:
            steps = np.diff(path.anchors.round(), prepend=0)
            rows += [
                xy(np.stack([steps, path.handles_in, path.handles_out], axis=1)).reshape(-1, 6)
            ]
            rows.append(np.full((1, 6), -3 * SIZE))  # the ends sort before every move
        rows.append(np.full((1, 6), -2 * SIZE))
    return np.unique(np.concatenate(rows).round() + 0.0, axis=0, return_inverse=True)
