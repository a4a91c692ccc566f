"""Patches: the example's sentences, answered again and again under random nudges.

The paper's patches are moved and jittered copies of the example. Here a patch is a copy in which
every part is nudged one way or the other, and what the network must learn is how likely each part
is to give way: that depends on how the change suits it, and on what its twin has just done.

Nudges run from −1 to 1. Odds are for keep, up and down, along the last axis.
"""

from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Bools, Floats, Ints
from sketchkin.variation.lineups import COUNT
from sketchkin.variation.rule import choose
from sketchkin.variation.script import QUESTIONS, WORDS

ANSWERS = np.array([0, 1, -1])  # keep, up and down
CUES = 4 * QUESTIONS
KEENEST = 0.48  # under a half, so that the example's own answer is always the best
ALONE = 0.8  # how keen a tied word is to change with no lead, before its tie is taken off
AGAIN = 0.68  # how keen a repeat is to change its count once more
COUNT_POWER = 0.7  # makes nudges to a count firmer, since a new count is what is noticed most
TAUGHT_CHANCE = 0.4  # above the default, so that what follows a change is seen often


class Lesson(NamedTuple):
    """What there is to learn about each sentence."""

    suits: Floats  # (sentences, words, questions, 2)
    ties: Floats  # (sentences, words, questions)
    is_counted: Bools  # (sentences,)


def cues(nudges: Floats, before: Ints) -> Floats:
    """What the network is told beside a word: its nudges, and the answers to the word before."""
    pushes = (np.sqrt(np.maximum(way * nudges, 0)) for way in (1, -1))
    return np.concatenate([*pushes, before > 0, before < 0], axis=-1)


def aim(nudges: Floats, is_counted: Bools, way: Floats) -> None:
    """Turn all the nudges to a count one way, so that adding and dropping do not cancel."""
    counts = nudges[..., COUNT]
    counts[...] = np.where(
        is_counted[..., None], np.abs(counts) ** COUNT_POWER * way[..., None], counts
    )


def make_patches(
    lesson: Lesson, sentences: Ints, luck: np.random.Generator
) -> tuple[Floats, Floats]:
    """The cues (patches, words, CUES) and the odds to learn (patches, words, questions, 3)."""
    suits, ties = lesson.suits[sentences], lesson.ties[sentences]
    is_counted = lesson.is_counted[sentences]
    nudges = luck.uniform(-1, 1, ties.shape)
    aim(nudges, is_counted, luck.choice([-1.0, 1.0], len(sentences)))
    answers = np.zeros((len(sentences), WORDS + 1, QUESTIONS), dtype=np.intp)
    odds = np.empty((*ties.shape, 3))
    for word in range(WORDS):
        keenness = np.where(ties[:, word] > 0, ALONE * (1 - ties[:, word]), 1)
        keenness[is_counted & answers[..., COUNT].any(axis=1), COUNT] = AGAIN
        own = _own_odds(suits[:, word] * keenness[..., None], nudges[:, word])
        led = _led_odds(answers[:, word], ties[:, word], nudges[:, word])
        is_led = (ties[:, word] > 0) & (answers[:, word] != 0)
        odds[:, word] = np.where(is_led[..., None], led, own)
        dice = luck.random(is_led.shape)
        answers[:, word + 1] = ANSWERS[choose(odds[:, word], dice, 1 - KEENEST / 2, TAUGHT_CHANCE)]
    return cues(nudges, answers[:, :-1]), odds


def _own_odds(suits: Floats, nudges: Floats) -> Floats:
    """A part gives way to its nudge as far as that suits it."""
    up = KEENEST * suits[..., 0] * np.sqrt(np.maximum(nudges, 0))
    down = KEENEST * suits[..., 1] * np.sqrt(np.maximum(-nudges, 0))
    return np.stack([1 - up - down, up, down], axis=-1)


def _led_odds(lead: Ints, ties: Floats, nudges: Floats) -> Floats:
    """A part follows its lead, unless it is loosely tied and nudged the other way."""
    keep = KEENEST * (1 - ties) * np.sqrt(np.maximum(-lead * nudges, 0))
    return np.stack([keep, (1 - keep) * (lead > 0), (1 - keep) * (lead < 0)], axis=-1)
