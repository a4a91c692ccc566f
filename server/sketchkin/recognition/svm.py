"""A one-against-one RBF support vector machine that learns incrementally.

After Sun, Liang and Zhang, "Adaptive Sketchy Shape Recognition Based on Incremental Learning".
Each pair's machine has squared slack and its bias inside the kernel. Newton's method then solves
it exactly, in a step or two when it starts from the last solution.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sketchkin.geometry.bezier import Bools, Floats, Ints

Features = NDArray[np.float32]

MARGIN = 1.0  # a sample whose margin is less than this is a support vector
# The paper's shrinking threshold. It starts wide, so that a young machine takes in nearly
# everything, and halves its distance to the margin each time the samples seen grow by this many.
FIRST_THRESHOLD = 1.5
LAST_THRESHOLD = 0.8
THRESHOLD_HALF_LIFE = 4000
MAX_NEWTON_STEPS = 60
NEWTON_BATCH = 128  # at most this many violators join in one step, which keeps the matrix small
SLACK_TOLERANCE = 1e-3


def kernel(a: Features, b: Features, b_squares: Features | None = None) -> Features:
    """The RBF kernel of width one: features carry their own scale."""
    squares = np.einsum("ij,ij->i", b, b) if b_squares is None else b_squares
    exponent = 2 * (a @ b.T) - np.einsum("ij,ij->i", a, a)[:, None] - squares
    return np.asarray(np.exp(exponent, out=exponent))


def solve(samples: Features, signs: Floats, slack: Floats, start: Bools) -> Floats:
    """The weights of one two-class machine, from a guess at its support vectors.

    `slack` is 1/2C for each sample: how cheaply it may fall inside the margin.
    """
    weights, active = np.zeros(len(signs)), np.flatnonzero(start)
    for _ in range(MAX_NEWTON_STEPS):
        columns = kernel(samples, samples[active]) + 1
        system = columns[active] + np.diag(slack[active])
        signed = np.linalg.solve(system, signs[active])
        weights[:] = 0
        weights[active] = signed * signs[active]
        shortfall = MARGIN - signs * (columns @ signed.astype(np.float32))
        shortfall[active] = 0
        joining = np.argsort(-shortfall)[:NEWTON_BATCH]
        joining = joining[shortfall[joining] > SLACK_TOLERANCE]
        if not len(joining) and weights.min() >= 0:
            break
        active = np.append(np.flatnonzero(weights > 0), joining)
    return weights.clip(0)


@dataclass(frozen=True, eq=False)
class Svm:
    """Column j of `weights` and `pool` is a sample's part in the pair of its own class and j."""

    samples: Features
    labels: Ints
    slack: Floats
    weights: Floats
    pool: Bools  # what a pair is retrained from
    seen: int = 0

    @classmethod
    def empty(cls, dimensions: int, classes: int = 0) -> Self:
        none = np.zeros((0, classes))
        samples = np.zeros((0, dimensions), np.float32)
        return cls(samples, np.zeros(0, np.intp), np.zeros(0), none, none > 0)

    @property
    def classes(self) -> int:
        return int(self.weights.shape[1])

    @property
    def threshold(self) -> float:
        """How near to a hyperplane a new sample must lie to be worth learning, or asking about."""
        share = 0.5 ** (self.seen / THRESHOLD_HALF_LIFE)
        return float(LAST_THRESHOLD + (FIRST_THRESHOLD - LAST_THRESHOLD) * share)

    def likeness(self, features: Features) -> Features:
        """(queries, samples) kernel values."""
        return kernel(features, self.samples, self._squares)

    def decisions(self, likeness: Features) -> Floats:
        """(queries, a, b): how far each query lies on a's side of the hyperplane of a and b."""
        pulls = np.stack([(likeness[:, rows] + 1) @ self.weights[rows] for rows in self._rows], 1)
        return np.asarray(pulls - pulls.transpose(0, 2, 1))

    def margins(self, likeness: Features) -> Floats:
        """(queries, classes): each class's worst decision. One that wins every vote is positive."""
        if self.classes == 1:
            return np.full((len(likeness), 1), MARGIN)
        own = np.diag(np.full(self.classes, np.inf))
        return np.asarray((self.decisions(likeness) + own).min(axis=2))

    def updated(self, features: Features, labels: Ints, slack: float) -> Svm:
        """The paper's step: learn the samples near a hyperplane, and keep only support vectors."""
        decisions = self.decisions(self.likeness(features))[np.arange(len(labels)), labels]
        near = (np.abs(decisions) < self.threshold) & ~np.eye(self.classes, dtype=bool)[labels]
        useful = near.any(axis=1)
        grown = self._joined(features[useful], labels[useful], slack, near[useful])
        return replace(grown, pool=grown.weights > 0, seen=self.seen + len(labels))._pruned()

    def taught(self, features: Features, labels: Ints, slack: float) -> Svm:
        """Learn what the user said, wherever it lies, and keep it: it can be taken back exactly."""
        more = (0, 0), (0, max(0, int(labels.max()) + 1 - self.classes))
        wider = replace(
            self,
            weights=np.pad(self.weights, more),
            pool=np.pad(self.pool, more, constant_values=1),
        )
        return wider._joined(features, labels, slack, ~np.eye(wider.classes, dtype=bool)[labels])

    def without(self, rows: Bools) -> Svm:
        """Take back some of what was taught."""
        return self._taken(~rows)._retrained(self._pairs(self.labels[rows], self.weights[rows] > 0))

    def without_class(self, label: int) -> Svm:
        """Drop a class; those after it move down. No other pair changes."""
        rest = self._taken(self.labels != label)
        weights, pool = np.delete(rest.weights, label, 1), np.delete(rest.pool, label, 1)
        return replace(rest, labels=rest.labels - (rest.labels > label), weights=weights, pool=pool)

    @cached_property
    def _squares(self) -> Features:
        return np.asarray(np.einsum("ij,ij->i", self.samples, self.samples))

    @cached_property
    def _rows(self) -> list[Ints]:
        return [np.flatnonzero(self.labels == label) for label in range(self.classes)]

    def _joined(self, features: Features, labels: Ints, slack: float, pool: Bools) -> Svm:
        grown = Svm(
            np.concatenate([self.samples, features]),
            np.append(self.labels, labels),
            np.append(self.slack, np.full(len(labels), slack)),
            np.concatenate([self.weights, np.zeros(pool.shape)]),
            np.concatenate([self.pool, pool]),
            self.seen,
        )
        return grown._retrained(self._pairs(labels, pool))

    def _pairs(self, labels: Ints, involved: Bools) -> list[tuple[int, int]]:
        affected = np.zeros((self.classes, self.classes), bool)
        np.logical_or.at(affected, labels, involved)
        affected |= affected.T
        return [pair for pair in combinations(range(self.classes), 2) if affected[pair]]

    def _retrained(self, pairs: Iterable[tuple[int, int]]) -> Svm:
        weights = self.weights.copy()
        for a, b in pairs:
            ours, theirs = self._rows[a], self._rows[b]
            rows = np.append(ours[self.pool[ours, b]], theirs[self.pool[theirs, a]])
            first = self.labels[rows] == a
            cells = rows, np.where(first, b, a)
            if len(rows):
                signs = np.where(first, 1.0, -1.0)
                weights[cells] = solve(
                    self.samples[rows], signs, self.slack[rows], weights[cells] > 0
                )
        return replace(self, weights=weights)

    def _pruned(self) -> Svm:
        return self._taken(np.asarray(self.pool.any(axis=1)))

    def _taken(self, rows: Bools) -> Svm:
        samples, labels, slack = self.samples[rows], self.labels[rows], self.slack[rows]
        return Svm(samples, labels, slack, self.weights[rows], self.pool[rows], self.seen)
