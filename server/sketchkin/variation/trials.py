"""Trials: every change is made to the example once, to see how well it suits its part.

A change suits if it strains nothing and makes something new of the part. The network is taught the
outcome, and the trials are not run again.
"""

import numpy as np

from sketchkin.geometry.bezier import Floats, Ints
from sketchkin.variation.figure import Figure
from sketchkin.variation.lineups import COUNT, EXCHANGE
from sketchkin.variation.script import QUESTIONS, WORDS
from sketchkin.variation.sight import mean_gap

EASY = 0.45  # a change that strains no more than this suits fully, and one that strains...
HARD = 1.5  # ...this much not at all
UNSEEN = 0.005  # a change that moves the ink less than this on average is no change
# How well a change suits, by its merit beside that of the best change to the same part.
MERITS, SUITS = (0.0, 0.3, 0.65), (0.35, 0.5, 1.0)
CASES = 128  # settled at once, which bounds the memory
RECOUNTS = 3  # tries of each, since it matters which member is added or dropped


def suitability(figure: Figure) -> Floats:
    """From 0 to 1 for each way of each question: (sentences, words, questions, 2)."""
    script = figure.script
    suits = np.zeros(script.legal.shape)
    counted = len(script.counted)
    for sentence in range(counted):
        for question, way in np.argwhere(script.legal[sentence, 0]).tolist():
            suits[sentence, :, question, way] = _try_recount(
                figure, sentence, question, 1 - 2 * way
            )
    cases = np.flatnonzero(script.legal[..., 0])
    cases = cases[cases >= counted * WORDS * QUESTIONS]
    merits = np.zeros(suits.shape[:-1])
    for some in np.split(cases, range(CASES, len(cases), CASES)):
        suits.reshape(-1, 2)[some], merits.ravel()[some] = _try_changes(figure, some)
    merits /= np.maximum(merits.max(axis=-1, keepdims=True), 1e-9)
    suits[counted:] *= np.interp(merits[counted:], MERITS, SUITS)[..., None]
    return suits


def _try_changes(figure: Figure, cases: Ints) -> tuple[Floats, Floats]:
    """How easily each case goes up and down, and its merit.

    A case is one question of one word. The words that are tied to it change with it.
    """
    ties = figure.script.ties
    answers = np.zeros((len(cases), *ties.shape))
    answers.reshape(len(cases), -1)[np.arange(len(cases)), cases] = 1
    for word in range(1, WORDS):
        answers[:, :, word] += answers[:, :, word - 1] * (ties[:, word] > 0)
    unknowns = figure.rig.settle(figure.amounts(answers))
    strains = figure.rig.strain_both_ways(unknowns)
    ease = np.sqrt(np.clip((HARD - strains) / (HARD - EASY), 0, 1))
    sight = figure.rig.sight
    novelty, departure = mean_gap(sight.novelty(unknowns)), mean_gap(sight.departure(unknowns))
    merit = novelty**2 / np.maximum(departure, UNSEEN) / np.maximum(strains.mean(axis=1), EASY)
    return ease * (departure > UNSEEN)[:, None], merit


def _try_recount(figure: Figure, sentence: int, question: int, answer: int) -> float:
    choices = np.zeros((WORDS, QUESTIONS), dtype=np.intp)
    choices[: {COUNT: 1, EXCHANGE: WORDS}[question], question] = answer
    sound = 0
    for luck in map(np.random.default_rng, range(RECOUNTS)):
        lineups = figure.line_up({sentence: choices}, 1, luck)
        sound += figure.assemble(figure.anatomy.beads.nodes, lineups) is not None
    return float((sound / RECOUNTS) ** 0.2)
