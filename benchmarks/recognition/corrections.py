"""What corrections cost in time, and what fifty of them do to the other shapes.

    python -m benchmarks.recognition.corrections FOLDER

Each kind of user corrects fifty drawings that the shipped model reads otherwise than they mean.
"""

import time

import numpy as np

from benchmarks.recognition import data
from benchmarks.recognition.shapes import label_of
from sketchkin.recognition.ink import as_paths
from sketchkin.recognition.lessons import Correction
from sketchkin.recognition.recogniser import Recogniser
from sketchkin.recognition.sketch import Sketch

CORRECTIONS = 50


def main():
    folder, shipped = data.folder_argument(__doc__), Recogniser()
    shapes, rough, doodles = (data.load(folder, n) for n in ("shapes", "shapes-rough", "doodles"))
    icons = data.load(folder, "icons")
    users = {
        "hurried hexagons": [s for s in rough if s.label == "hexagon"],
        "hurried shapes of all kinds": rough,
        "flames meant as stars": [s._replace(label="star") for s in icons if s.label == "fire"],
        "doodles that are no shape": doodles,
    }

    def right(recogniser, samples):
        return np.array([label_of(recogniser, Sketch(s.lines)) == s.label for s in samples])

    before = right(shipped, shapes)
    data.heading(
        *("corrected", "count", "ms, median", "ms, most", "% obeyed"),
        *("% right of the rest like them", "shapes.jsonl, points"),
    )
    for name, samples in users.items():
        samples = [samples[i] for i in np.random.default_rng(0).permutation(len(samples))]
        recogniser, corrected, times = shipped, [], []
        while samples and len(corrected) < CORRECTIONS:
            sample = samples.pop()
            if not right(recogniser, [sample])[0]:
                lesson = Correction(str(sample.number), as_paths(sample.lines), sample.label)
                start = time.perf_counter()
                recogniser = recogniser.learning([lesson])
                times.append(1000 * (time.perf_counter() - start))
                corrected.append(sample)
        rest = [
            f"{100 * right(one, samples).mean():.0f}" for one in (shipped, recogniser) if samples
        ]
        change = 100 * (right(recogniser, shapes).mean() - before.mean())
        data.row(
            *(name, len(corrected), f"{np.median(times):.0f}", f"{max(times):.0f}"),
            *(
                f"{100 * right(recogniser, corrected).mean():.0f}",
                " → ".join(rest),
                f"{change:+.2f}",
            ),
        )


if __name__ == "__main__":
    main()
