"""Sampling: the network answers every sentence of many variations at once, a word at a time."""

from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Floats, Ints
from sketchkin.variation.example import Settings, Slot
from sketchkin.variation.lineups import EXCHANGE
from sketchkin.variation.patches import ANSWERS, aim, cues
from sketchkin.variation.rule import choose
from sketchkin.variation.script import QUESTIONS, WORDS, Script
from sketchkin.variation.transformer import Array, Transformer, softmax

BALANCED = 4  # of every so many slots, half are nudged to add members and half to drop them
GUEST_POWER = 0.5  # makes nudges to take a guest firmer: whoever brings two drawings wants a mix


class Luck(NamedTuple):
    """The random numbers of some variations: (cases, sentences, words, questions) each."""

    nudges: Floats
    dice: Floats


def draw_luck(script: Script, slots: list[Slot], attempt: int) -> Luck:
    """No setting is among the seeds, so a slider changes the same variations and can go back."""
    both = np.array([slot.generator(1, attempt).random((2, *script.ties.shape)) for slot in slots])
    nudges = 2 * both[:, 0] - 1
    # A redraw keeps its slot's way. Otherwise dropping, which breaks less often, would win.
    orders = [Slot(s.seed, s.index // BALANCED).generator(2).permutation(BALANCED) for s in slots]
    ways = [
        (order[s.index % BALANCED] + s.rerolls) % 2 for s, order in zip(slots, orders, strict=True)
    ]
    is_counted = np.arange(len(script.ties)) < len(script.counted)
    aim(nudges, is_counted, 1.0 - 2 * np.array(ways)[:, None])
    has_guests = is_counted & script.legal[:, 0, EXCHANGE, 0]
    nudges[:, has_guests, :, EXCHANGE] = both[:, 0][:, has_guests, :, EXCHANGE] ** GUEST_POWER
    return Luck(nudges, both[:, 1])


def sample(
    network: Transformer, first_word: int, script: Script, luck: Luck, settings: Settings
) -> Ints:
    """The answers, shaped like the luck. `first_word` is the script's start in the vocabulary."""
    cases, sentences = luck.nudges.shape[:2]
    starts = np.tile(first_word + WORDS * np.arange(sentences), cases)[:, None]
    answers = np.zeros((cases, sentences, WORDS + 1, QUESTIONS), dtype=np.intp)
    memory: list[Array] = []
    for word in range(WORDS):
        before = answers[:, :, word]
        told = cues(luck.nudges[:, :, word], before).astype(np.float32).reshape(len(starts), 1, -1)
        odds = softmax(network(starts + word, told, memory)).reshape(*before.shape, 3)
        odds[..., 1:] *= script.legal[:, word]
        # Until a word is led away its best answer is the example's own, however it was learned.
        is_led = (script.ties[:, word] > 0) & (before != 0)
        odds[..., 0] = np.where(is_led, odds[..., 0], odds.max(axis=-1))
        chosen = choose(odds, luck.dice[:, :, word], settings.epsilon, settings.chance)
        answers[:, :, word + 1] = ANSWERS[chosen]
    return answers[:, :, 1:]
