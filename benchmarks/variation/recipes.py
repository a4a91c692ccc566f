"""The default recipe's time to learn beside the paper's, each on one core.

    python -m benchmarks.variation.recipes FILE.svg...

The paper's is timed over a few steps and extended to its 100 epochs; making its patches is left
out. The default's is the whole of learning, and `training` the part of it that trains.
"""

import argparse
import time
from pathlib import Path

from sketchkin.files.reading import read_file
from sketchkin.variation.example import Example
from sketchkin.variation.learning import learn, warm_up
from sketchkin.variation.paper import PaperModel

TIMED_STEPS = 2


def stamps(job):
    """The processor's time at each of the job's reports of progress."""
    times = []
    job(lambda _: times.append(time.process_time()))
    return times


def compare(file):
    strokes = tuple(read_file(file)[0].visible_strokes())
    default = stamps(lambda report: learn(Example((strokes,)), on_progress=report))
    learning, training = default[-1] - default[0], default[-1] - default[2]
    model = PaperModel(strokes)
    rates = model.rates()
    steps = stamps(lambda report: model.learn(rates[: TIMED_STEPS + 1], report))
    paper = (steps[-1] - steps[0]) / TIMED_STEPS * len(rates)
    print(
        f"{file.stem:16}{model.network.config.words:8,}{paper:9,.0f}{learning:10.2f}"
        f"{training:10.2f}{paper / learning:9,.0f}×",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    files = parser.parse_args().files
    warm_up()
    print(f"{'':16}{'words':>8}{'paper s':>9}{'default s':>10}{'training':>10}{'less':>10}")
    for file in files:
        compare(file)


if __name__ == "__main__":
    main()
