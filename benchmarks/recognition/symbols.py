"""Taught symbols on real ink, beside $P: alone, and as the canvas finds them on a busy page.

python -m benchmarks.recognition.symbols FOLDER
"""

import time
from collections import defaultdict

import numpy as np

from benchmarks.recognition import data
from benchmarks.recognition.dollar_p import DollarP
from sketchkin.recognition.finding import MAX_RECENT, find
from sketchkin.recognition.recogniser import Recogniser
from sketchkin.recognition.sketch import Sketch
from sketchkin.recognition.symbols import Symbols

LESSONS = [("icons", 3), ("icons", 1), ("multistroke", 3)]
METHODS = ["both", "svm", "grammar", "$P"]
PITCH = 1.25  # of drawings in a row, in their sizes


def nearest_labels(samples, count):
    """Whether each method names each sample that was not taught, and its time."""
    held = dict(zip((s.writer for s in samples), data.held_out(samples), strict=True))
    right, seconds, held_marks = defaultdict(list), defaultdict(float), []
    for writer, classes in data.by_writer(samples).items():
        symbols = Symbols().teaching(data.symbols_from(classes, count))
        peer = DollarP([sample for kind in classes.values() for sample in kind[:count]])
        for sample in (sample for kind in classes.values() for sample in kind[count:]):
            held_marks.append(held[writer])
            for method in METHODS:
                start = time.process_time()
                if method == "$P":
                    label = peer.nearest(sample.lines)[0]
                else:
                    label = symbols.nearest(Sketch(sample.lines), method).label
                seconds[method] += time.process_time() - start
                right[method].append(label == sample.label)
    return [
        f"{data.share(right[m], held_marks)}, {1000 * seconds[m] / len(held_marks):.1f} ms"
        for m in METHODS
    ]


def on_the_canvas(samples, count, doodles, shipped):
    """Symbols in a crowded row, found with exactly their own strokes; and doodles taken for one."""
    held = dict(zip((s.writer for s in samples), data.held_out(samples), strict=True))
    rng, found, taken = np.random.default_rng(0), [], []
    for writer, classes in data.by_writer(samples).items():
        recogniser = shipped.learning(data.symbols_from(classes, count))
        rest, recent = [sample for kind in classes.values() for sample in kind[count:]], []
        for place, index in enumerate(rng.permutation(len(rest))):
            marks = [[line] for line in data.placed(rest[index].lines, PITCH * place)]
            recent = [*recent, *marks][-MAX_RECENT:]
            members, answer = find(recogniser, recent)
            own = members == list(range(len(recent) - len(marks), len(recent)))
            named = answer.best is not None and answer.best.label == rest[index].label
            found.append((own and named, held[writer]))
        for doodle in doodles:
            best = find(recogniser, [doodle.lines]).answer.best
            taken.append((best is not None and best.taught, held[writer]))
    return [data.share(*zip(*marks, strict=True)) for marks in (found, taken)]


def main():
    folder = data.folder_argument(__doc__)
    data.heading("% right, all (held out)", *METHODS)
    for name, count in LESSONS:
        data.row(f"{name}, taught {count}", *nearest_labels(data.load(folder, name), count))
    data.heading("on the canvas, %", "found in a crowded row", "doodles taken for one")
    doodles, shipped = data.load(folder, "doodles"), Recogniser()
    for name, count in LESSONS:
        shares = on_the_canvas(data.load(folder, name), count, doodles, shipped)
        data.row(f"{name}, taught {count}", *shares)


if __name__ == "__main__":
    main()
