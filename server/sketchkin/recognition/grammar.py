"""A symbol's rule set, inferred by alignment and majority vote, and checked on new ink."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sketchkin.geometry.bezier import Floats, Ints
from sketchkin.recognition import constraints
from sketchkin.recognition.alignment import Alignment, Cloud, align
from sketchkin.recognition.constraints import INCIDENT, KINDS
from sketchkin.recognition.parts import parts_of
from sketchkin.recognition.primitives import Primitives
from sketchkin.recognition.sketch import Sketch

SYMBOL_SIZE = 2.5  # of a typical symbol, in the root-mean-square radii that parts are measured in
RULE_GAP = 0.14  # uncertainties below which a rule gets an example's vote
RULE_LEAN = 12 / 90
MAX_TRIALS = 5
# The spreads of ratio, angle and the two distances that are assumed before any example shows
# them, and how many examples that assumption counts for.
PRIOR_SPREADS = np.array([0.25, 0.2, 0.15, 0.15])
PRIOR_EXAMPLES = 3
WORST_SCORE = 9.0  # squared spreads; one broken rule must not outweigh all the others
# What the cumulated uncertainty, the invariants and the warp count for beside the misfit.
DOUBT_WEIGHT = 0.1
INVARIANT_WEIGHT = 0.012
WARP_WEIGHT = 0.4


@dataclass(frozen=True, eq=False)
class Grammar:
    """The mean parts of a symbol, longest first, and one row of each array for each rule."""

    parts: Primitives
    turns: bool
    kinds: Ints
    first: Ints
    second: Ints
    doubts: Floats
    means: Floats  # (rules, 4), of the invariants
    spreads: Floats

    @classmethod
    def infer(cls, examples: Sequence[Sketch], turns: bool) -> Self:
        clouds = [Cloud.of(example) for example in examples]
        trials = [
            [align(parts, cloud, turns) for cloud in clouds]
            for parts in map(parts_of, examples[:MAX_TRIALS], clouds[:MAX_TRIALS], strict=True)
        ]
        # The example whose parts explain all the others best gives the numbering.
        drawn = [a.parts for a in min(trials, key=lambda trial: sum(a.misfit for a in trial))]
        middles, headings, sweeps = zip(*drawn, strict=True)
        parts = Primitives(np.mean(middles, 0), np.mean(headings, 0), np.median(sweeps, 0))

        first, second = np.nonzero(~np.eye(len(parts.middle), dtype=bool))
        pairs = [(one.taken(first), one.taken(second)) for one in drawn]
        doubts = [constraints.uncertainties(a, b, SYMBOL_SIZE) for a, b in pairs]
        votes = [
            constraints.holding(a, b, doubt, RULE_GAP, RULE_LEAN)
            for (a, b), doubt in zip(pairs, doubts, strict=True)
        ]
        once = (first < second)[:, None] | (np.arange(len(KINDS)) == INCIDENT)
        pair, kinds = np.nonzero((np.mean(votes, axis=0) > 0.5) & once)

        first, second = first[pair], second[pair]
        means = constraints.invariants(parts.taken(first), parts.taken(second))
        squares = sum(_deviations(one, first, second, means) ** 2 for one in drawn)
        variance = (squares + PRIOR_EXAMPLES * PRIOR_SPREADS**2) / (len(drawn) - 1 + PRIOR_EXAMPLES)
        doubt = np.mean(doubts, axis=0)[pair, kinds]
        return cls(parts, turns, kinds, first, second, doubt, means, np.sqrt(variance))

    def parse(self, cloud: Cloud) -> tuple[float, Alignment]:
        """How badly the ink keeps the rules, from zero up, and how it was matched to the parts."""
        found = align(self.parts, cloud, self.turns)
        a, b = found.parts.taken(self.first), found.parts.taken(self.second)
        doubts = constraints.uncertainties(a, b, SYMBOL_SIZE)[
            np.arange(len(self.kinds)), self.kinds
        ]
        scores = (_deviations(found.parts, self.first, self.second, self.means) / self.spreads) ** 2
        rules = DOUBT_WEIGHT * (doubts - self.doubts).clip(0)
        rules += INVARIANT_WEIGHT * scores.clip(0, WORST_SCORE).mean(axis=1)
        broken = float(rules.mean()) if len(rules) else found.misfit / 2
        return found.misfit + WARP_WEIGHT * found.warp + broken, found


def _deviations(parts: Primitives, first: Ints, second: Ints, means: Floats) -> Floats:
    deviations = constraints.invariants(parts.taken(first), parts.taken(second)) - means
    deviations[:, 1] = np.angle(np.exp(1j * deviations[:, 1]))
    return deviations
