"""A symbol's rules in plain words. Its parts are named A, B, C and so on."""

from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from sketchkin.recognition.constraints import ENDS, KINDS, Kind
from sketchkin.recognition.grammar import Grammar

SAME_LENGTH = 1.15
IN_LINE = 0.08  # of the longer part's length


class Rule(NamedTuple):
    kind: Kind
    parts: tuple[int, int]
    text: str
    uncertainty: float


def part_name(index: int) -> str:
    return ascii_uppercase[index]


def rules_in_words(grammar: Grammar) -> list[Rule]:
    rules = []
    for i in np.argsort(grammar.kinds, kind="stable"):
        kind, parts = KINDS[grammar.kinds[i]], (int(grammar.first[i]), int(grammar.second[i]))
        a, b = map(part_name, parts)
        ratio, _, _, across = grammar.means[i]
        text = {
            "adjacent": f"{a} and {b} meet{_corner(grammar, parts)}",
            "incident": f"{a} ends on {b}",
            "intersecting": f"{a} crosses {b}",
            "parallel": f"{a} and {b} {'lie in line' if abs(across) < IN_LINE else 'run parallel'}"
            + _lengths(a, float(np.exp(-ratio))),
            "perpendicular": f"{a} is at right angles to {b}",
        }[kind]
        rules.append(Rule(kind, parts, text, round(float(grammar.doubts[i]), 2)))
    return rules


def _corner(grammar: Grammar, pair: tuple[int, int]) -> str:
    parts = grammar.parts.taken(np.array(pair))
    ends, inward = parts.points_at(ENDS), parts.directions_at(ENDS) * [1, -1]
    first, second = divmod(int(np.abs(ends[0, :, None] - ends[1]).argmin()), 2)
    degrees = 5 * round(abs(np.angle(inward[0, first] / inward[1, second], deg=True)) / 5)
    return " smoothly" if degrees > 160 else f" at about {degrees}°"


def _lengths(longer: str, ratio: float) -> str:
    return ", equally long" if ratio < SAME_LENGTH else f"; {longer} is {ratio:.1f} times as long"
