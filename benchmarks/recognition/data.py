"""The real ink that recognition is measured on, and the part of it that tuning leaves alone."""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from sketchkin.geometry.affine import Box
from sketchkin.recognition.ink import as_example
from sketchkin.recognition.lessons import Symbol
from sketchkin.recognition.samples import read_samples


def folder_argument(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="holds shapes.jsonl, doodles.jsonl and so on")
    return parser.parse_args().folder


def load(folder, name):
    return read_samples(folder / f"{name}.jsonl")


def held_out(samples):
    """Every third writer, or every third sample where writers are not named."""
    writers = sorted({sample.writer or "" for sample in samples})
    places = [writers.index(s.writer) if s.writer else i for i, s in enumerate(samples)]
    return np.array(places) % 3 == 2


def by_writer(samples):
    """{writer: {label: [sample]}}, in the file's order."""
    writers = defaultdict(lambda: defaultdict(list))
    for sample in samples:
        writers[sample.writer][sample.label].append(sample)
    return writers


def symbols_from(classes, count):
    """One writer's symbols, taught as the page teaches them, from the first samples of each."""
    return [
        Symbol(label, label, tuple(as_example(sample.lines) for sample in samples[:count]))
        for label, samples in classes.items()
    ]


def placed(lines, centre, size=1.0):
    box = Box.around(np.concatenate(lines))
    return [centre + (line - box.centre) * size / box.size for line in lines]


def share(marks, held):
    """The percentage that is true: of all, and of those held out."""
    marks = np.asarray(marks)
    return f"{100 * marks.mean():.1f} ({100 * marks[np.asarray(held)].mean():.1f})"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
