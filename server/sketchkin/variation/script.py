"""The script: a drawing as the sentences that the network reads.

A word stands for a limb, and is asked the six `CHANGES`. A repeat has a sentence of its own, whose
words stand for places along it and are asked whether to add, drop or exchange a member there.
Every answer is keep (0), up (+1) or down (−1).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Bools, Floats, Ints, Points
from sketchkin.variation.anatomy import Anatomy
from sketchkin.variation.changes import CHANGES, steps
from sketchkin.variation.coils import Coil
from sketchkin.variation.families import Family
from sketchkin.variation.limbs import Bond
from sketchkin.variation.lineups import COUNT, EXCHANGE
from sketchkin.variation.parts import unlikeness
from sketchkin.variation.phrases import LONGEST_PHRASE
from sketchkin.variation.repeats import Repeat

WORDS = LONGEST_PHRASE  # in every sentence
QUESTIONS = len(CHANGES)
MOST_COUNTED = 12  # sentences about repeats; in a larger drawing the smallest repeats stay as drawn
# How firmly a word takes the answer of the word before it.
TIES: dict[Bond, float] = {"none": 0, "family": 0.25, "mirror": 0.7}


class Script(NamedTuple):
    """Sentences about repeats come first."""

    counted: list[list[int]]  # the repeats that each of those sentences speaks for
    word_of: Ints  # each limb's word, counting through all sentences
    ties: Floats  # (sentences, words, questions)
    legal: Bools  # (sentences, words, questions, 2): up and down
    places: Points  # (sentences × words, 2): the foot and tip of each word's limb, or NaN


def compose(anatomy: Anatomy, repeats: Sequence[Repeat]) -> Script:
    counted = _kin(repeats)
    filled = [WORDS] * len(counted)
    word_of = []
    for phrase in anatomy.phrases:
        size = min(len(phrase), WORDS)
        sentence = next((i for i, used in enumerate(filled) if used + size <= WORDS), len(filled))
        filled += [0] * (sentence == len(filled))
        start = sentence * WORDS + filled[sentence]
        word_of += [start + i * size // len(phrase) for i in range(len(phrase))]
        filled[sentence] += size

    ties = np.zeros((len(filled), WORDS, QUESTIONS))
    legal = np.zeros((*ties.shape, 2), dtype=bool)
    places = np.full((len(filled) * WORDS, 2), np.nan, dtype=np.complex128)
    for word, limb in reversed(list(zip(word_of, anatomy.limbs, strict=True))):
        ties[divmod(word, WORDS)] = TIES[limb.bond]
        legal[divmod(word, WORDS)] |= steps(limb)[:, None] > 0
        places[word] = limb.foot, limb.foot + limb.axis
    for sentence, kin in enumerate(counted):
        for repeat in (repeats[k] for k in kin):
            legal[sentence, :, COUNT] |= (
                repeat.most > repeat.members,
                repeat.fewest < repeat.members,
            )
            can_swap = repeat.members > 3 and not isinstance(repeat.shape, Coil)
            legal[sentence, :, EXCHANGE] |= bool(repeat.guests), can_swap
        ties[sentence, 1:, EXCHANGE] = TIES["family"]
        middle = anatomy.beads.points[anatomy.beads.of(repeats[kin[0]].paths)].mean()
        places[sentence * WORDS :][:WORDS] = middle + np.arange(WORDS)[:, None] * [0, 1]
    return Script(counted, np.array(word_of, dtype=np.intp), ties, legal, places)


def _kin(repeats: Sequence[Repeat]) -> list[list[int]]:
    """Repeats by size, with twins together: the whiskers on one cheek and those on the other."""
    groups: list[list[int]] = []
    for k in sorted(range(len(repeats)), key=lambda k: -repeats[k].ink):
        lone = (g for g in groups if len(g) == 1 and _are_twins(repeats[g[0]], repeats[k]))
        if twin := next(lone, None):
            twin.append(k)
        elif len(groups) < MOST_COUNTED:
            groups.append([k])
    return groups


def _are_twins(a: Repeat, b: Repeat) -> bool:
    if not (isinstance(a.shape, Family) and isinstance(b.shape, Family)):
        return False
    middles = [a.shape.members[a.members // 2], b.shape.members[b.members // 2]]
    is_alike = a.shape.layout == b.shape.layout and unlikeness(middles)[0, 1] < 1
    return bool(is_alike and abs(a.members - b.members) <= 1 < a.members)
