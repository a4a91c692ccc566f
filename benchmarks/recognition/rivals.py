"""The four ways of learning that Sun, Liang and Zhang compare, on Sketchkin's own solver.

Each rule takes one two-class machine and a step of new samples, and retrains the machine.
"""

from itertools import combinations

import numpy as np

from sketchkin.recognition.shapes import GENERATED_SLACK
from sketchkin.recognition.svm import kernel, solve

DISCARDED = 0.5  # the paper's rate for Xiao's algorithm
XIAO_ROUNDS = 10  # it need not end by itself


class Machine:
    """Its samples are rows of `features`, with `signs` 1 or -1, or 0 for those of other classes."""

    def __init__(self, features, signs):
        self.features, self.signs = features, signs
        self.support = self.history = np.zeros(0, int)
        self.weights = np.zeros(0)

    def decide(self, features):
        likeness = kernel(features, self.features[self.support]) + 1
        return likeness @ (self.weights * self.signs[self.support]).astype(np.float32)

    def margins(self, rows):
        return self.signs[rows] * self.decide(self.features[rows])

    def train(self, new):
        """On the support vectors and these rows, starting from the last solution."""
        rows = np.append(self.support, new)
        slack, start = np.full(len(rows), GENERATED_SLACK), np.arange(len(rows)) < len(self.support)
        weights = solve(self.features[rows], self.signs[rows], slack, start)
        self.support, self.weights = rows[weights > 0], weights[weights > 0]


def full(machine, new, threshold):
    """From nothing, on every sample so far."""
    machine.history, machine.support = np.append(machine.history, new), new[:0]
    machine.train(machine.history)


def syed(machine, new, threshold):
    machine.train(new)


def xiao(machine, new, threshold):
    """Take in what is misclassified, again and again, from the new and the kept old samples."""
    spare = np.append(machine.history, new)
    for _ in range(XIAO_ROUNDS):
        wrong = spare[machine.margins(spare) <= 0]
        if not len(wrong):
            break
        before = np.union1d(machine.support, spare)
        machine.train(wrong)
        spare = np.setdiff1d(before, machine.support)
    machine.history = spare[int(DISCARDED * len(spare)) :]  # the oldest go


def sun(machine, new, threshold):
    """Sketchkin's rule. One against one, the benchmark runs the product's `Svm` itself."""
    machine.train(new[np.abs(machine.margins(new)) < threshold])


class Classifier:
    def __init__(self, rule, one_against_one, features, labels):
        self._rule, self._classes = rule, np.unique(labels)
        pairs = combinations(self._classes, 2)
        self._sides = list(pairs) if one_against_one else [(a, None) for a in self._classes]
        self._machines = [
            Machine(features, 1.0 * (labels == a) - (labels != a if b is None else labels == b))
            for a, b in self._sides
        ]

    def update(self, rows, threshold):
        for machine in self._machines:
            self._rule(machine, rows[machine.signs[rows] != 0], threshold)

    def predict(self, features):
        """The class whose worst decision is best, as Sketchkin chooses."""
        worst = np.full((len(self._classes), len(features)), np.inf)
        for (a, b), machine in zip(self._sides, self._machines, strict=True):
            decision = machine.decide(features)
            worst[a] = np.minimum(worst[a], decision)
            if b is not None:
                worst[b] = np.minimum(worst[b], -decision)
        return worst.argmax(axis=0)

    def kept(self):
        rows = [rows for machine in self._machines for rows in (machine.support, machine.history)]
        return len(np.unique(np.concatenate(rows)))
