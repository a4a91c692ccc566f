"""The built-in shapes on real ink, beside $P, and on generated ink for the classes that lack it.

python -m benchmarks.recognition.shapes FOLDER
"""

import time

import numpy as np

from benchmarks.recognition import data
from benchmarks.recognition.dollar_p import DollarP
from sketchkin.geometry.ink import ink_path
from sketchkin.recognition.lessons import LABELS
from sketchkin.recognition.recogniser import Recogniser
from sketchkin.recognition.sketch import Sketch
from sketchkin.recognition.training.figures import figure
from sketchkin.recognition.training.hand import draw

TEMPLATES = 10  # of each class, for $P
ACCEPTED = 95  # the percentage of shapes that $P's threshold lets through
GENERATED = 200
PIXELS = 150  # across a shape on the screen


def label_of(recogniser, sketch):
    best = recogniser.read(sketch).best
    return best and best.label


def as_stored(lines, rng):
    """Turned to any angle, and fitted as the canvas fits a stroke."""
    turn = np.exp(2j * np.pi * rng.random())
    return Sketch.of([ink_path(turn * line, None, 2, 1) for line in data.placed(lines, 0, PIXELS)])


def peer_answers(shapes, doodles, rng):
    """Each writer is read with templates from the other writers, and doodles with the last set."""
    answers = {}
    for writer in data.by_writer(shapes):
        others = [shapes[i] for i in rng.permutation(len(shapes)) if shapes[i].writer != writer]
        kinds = ([s for s in others if s.label == label][:TEMPLATES] for label in LABELS)
        peer = DollarP([sample for kind in kinds for sample in kind])
        answers |= {s.number: peer.nearest(s.lines) for s in shapes if s.writer == writer}
    labels, costs = zip(*(answers[s.number] for s in shapes), strict=True)
    limit = np.percentile(costs, ACCEPTED)
    return labels, [peer.nearest(s.lines)[1] <= limit or None for s in doodles]


def main():
    folder, rng, recogniser = data.folder_argument(__doc__), np.random.default_rng(0), Recogniser()
    shapes, doodles, rough = (data.load(folder, n) for n in ("shapes", "doodles", "shapes-rough"))

    def ours(sketch_of):
        return [
            [label_of(recogniser, sketch_of(s.lines)) for s in set_] for set_ in (shapes, doodles)
        ]

    data.heading("% of all (held out)", "shapes right", "doodles called a shape", "ms a sample")
    for name, answer in {
        "Sketchkin": lambda: ours(Sketch),
        "Sketchkin, turned and fitted": lambda: ours(lambda lines: as_stored(lines, rng)),
        "$P": lambda: peer_answers(shapes, doodles, rng),
    }.items():
        start = time.process_time()
        labels, called = answer()
        ms = 1000 * (time.process_time() - start) / (len(shapes) + len(doodles))
        right = [label == sample.label for label, sample in zip(labels, shapes, strict=True)]
        snapped = data.share([label is not None for label in called], data.held_out(doodles))
        data.row(name, data.share(right, data.held_out(shapes)), snapped, f"{ms:.1f}")

    right = [label_of(recogniser, Sketch(sample.lines)) == sample.label for sample in rough]
    print(f"\nshapes-rough: {data.share(right, data.held_out(rough))}")
    data.heading("generated", "% right")
    for label in LABELS:
        inks = (draw(figure(label, rng), rng) for _ in range(GENERATED))
        data.row(
            label, 100 * sum(label_of(recogniser, Sketch(i)) == label for i in inks) / GENERATED
        )


if __name__ == "__main__":
    main()
