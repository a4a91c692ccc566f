"""The grammar alone on the three cases of Mas and others, which share their topology.

    python -m benchmarks.recognition.ambiguities

The proportions are those of the paper's tables 3 and 4. A generated hand draws them.
"""

import numpy as np

from benchmarks.recognition import data
from benchmarks.recognition.dollar_p import DollarP
from sketchkin.recognition.ink import as_example
from sketchkin.recognition.lessons import Symbol
from sketchkin.recognition.samples import Sample
from sketchkin.recognition.sketch import Sketch
from sketchkin.recognition.symbols import Symbols
from sketchkin.recognition.training.hand import draw

EXAMPLES = 10
TRIALS = 5  # sets of examples
TESTS = 100  # of each figure, in each trial

CASES = {
    "plug, arrow, triangle": {
        "plug": [[0, 1], [1.26 + 0.16j, 1, 1.26 - 0.16j]],
        "arrow": [[0, 1], [0.66 + 0.18j, 1, 0.66 - 0.18j]],
        "triangle": [[0.5j, 0.87, -0.5j, 0.5j]],
    },
    "square, rectangle": {
        "square": [[0, 1, 1 + 1j, 1j, 0]],
        "rectangle": [[0, 1, 1 + 0.4j, 0.4j, 0]],
    },
    "collinear, offset corners": {
        "collinear": [[0, 1j, 1 + 1j], [3.6 + 1j, 4.6 + 1j, 4.6]],
        "offset": [[0, 1j, 1 + 1j], [3.6, 4.6, 4.6 + 1j]],
    },
}


def distorted(figure, rng, turns):
    """Stretched by about a tenth, leaning a little or turned to any angle, and drawn by hand."""
    stretch = np.exp(rng.normal(0, 0.1))
    turn = np.exp(1j * (rng.uniform(0, 2 * np.pi) if turns else rng.normal(0, 0.07)))
    lines = [np.array(line, complex) for line in figure]
    return draw([turn * (line.real * stretch + 1j * line.imag) for line in lines], rng)


def trial(figures, rng, turns, tests):
    """The shares that the grammar and $P get right."""

    def samples(name, count):
        return [Sample(0, name, None, distorted(figures[name], rng, turns)) for _ in range(count)]

    taught = {name: samples(name, EXAMPLES) for name in figures}
    inks = {name: tuple(as_example(s.lines) for s in kind) for name, kind in taught.items()}
    symbols = Symbols().teaching([Symbol(name, name, inks[name], turns) for name in figures])
    peer = DollarP([sample for kind in taught.values() for sample in kind])
    right = [
        [
            symbols.nearest(Sketch(s.lines), "grammar").label == name,
            peer.nearest(s.lines)[0] == name,
        ]
        for name in figures
        for s in samples(name, tests)
    ]
    return np.mean(right, axis=0)


def main():
    rng = np.random.default_rng(1)
    data.heading("% right", "grammar", "$P", "grammar, any angle", "$P, any angle")
    for case, figures in CASES.items():
        shares = [
            np.mean([trial(figures, rng, turns, TESTS) for _ in range(TRIALS)], axis=0)
            for turns in (False, True)
        ]
        data.row(case, *(100 * np.ravel(shares)).round(1))


if __name__ == "__main__":
    main()
