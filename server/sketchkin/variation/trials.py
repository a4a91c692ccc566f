"""Trials: every change is made to the example once, to see how well it suits its part.

A change suits if it can be seen and strains nothing. The network is taught the outcome, and the
trials are not run again.
"""

import numpy as np

from sketchkin.geometry.bezier import Floats, Ints
from sketchkin.variation.figure import Figure
from sketchkin.variation.lineups import COUNT, EXCHANGE
from sketchkin.variation.script import QUESTIONS, WORDS

EASY = 0.45  # a change that strains no more than this suits fully, and one that strains...
HARD = 1.5  # ...this much not at all
PLAIN = (
    0.35  # a change that moves the ink this far on average, beyond a mere stretch, is plain to see
)
FAINTEST = 0.55  # how much a change that can hardly be seen still suits
CASES = 128  # settled at once, which bounds the memory
RECOUNTS = 2  # tries of each, since it matters which member is added or dropped


def suitability(figure: Figure) -> Floats:
    """From 0 to 1 for each way of each question: (sentences, words, questions, 2)."""
    script = figure.script
    suits = np.zeros(script.legal.shape)
    counted = len(script.counted)
    for sentence in range(counted):
        for question, way in np.argwhere(script.legal[sentence, 0]):
            suits[sentence, :, question, way] = _try_recount(
                figure, sentence, question, 1 - 2 * way
            )
    cases = np.flatnonzero(script.legal[..., 0])
    cases = cases[cases >= counted * WORDS * QUESTIONS]
    for start in range(0, len(cases), CASES):
        some = cases[start : start + CASES]
        suits.reshape(-1, 2)[some] = _try_changes(figure, some)
    return suits


def _try_changes(figure: Figure, cases: Ints) -> Floats:
    """Each case is one question of one word. The words that are tied to it change with it."""
    ties = figure.script.ties
    answers = np.zeros((len(cases), *ties.shape))
    answers.reshape(len(cases), -1)[np.arange(len(cases)), cases] = 1
    for word in range(1, WORDS):
        answers[:, :, word] += answers[:, :, word - 1] * (ties[:, word] > 0)
    unknowns = figure.rig.settle(figure.amounts(answers))
    strains = np.stack([figure.rig.strain(unknowns), figure.rig.strain(-unknowns)], axis=1)
    seen = np.abs(figure.rig.outline(unknowns)).sum(axis=0)[:, None]
    ease = np.clip((HARD - strains) / (HARD - EASY), 0, 1)
    return np.asarray(np.sqrt(ease) * np.interp(seen, [0, PLAIN / 50, PLAIN], [0, FAINTEST, 1]))


def _try_recount(figure: Figure, sentence: int, question: int, answer: int) -> float:
    choices = np.zeros((WORDS, QUESTIONS), dtype=np.intp)
    choices[: {COUNT: 1, EXCHANGE: WORDS}[question], question] = answer
    sound = 0
    for luck in map(np.random.default_rng, range(RECOUNTS)):
        lineups = figure.line_up({sentence: choices}, luck)
        sound += figure.assemble(figure.anatomy.beads.nodes, lineups) is not None
    return float(np.sqrt(sound / RECOUNTS))
