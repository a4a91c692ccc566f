"""The server's own figures, on a folder of SVG drawings and one large drawing.

    python -m benchmarks.server FOLDER LARGE.svg

Round trips are set beside those of the same server at rest, and beside its threading runtime.
"""

import argparse
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from sketchkin.editing.selection import Clip
from sketchkin.files.reading import read_file
from sketchkin.geometry import codec
from tests.harness import Client, Server, flower

STARTS = 5
PING_S = 0.005


def start_to_saved_stroke(runtime):
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        with (
            Server(Path(folder), "--runtime", runtime) as server,
            closing(Client(server)) as window,
        ):
            assert server.http("/").status == 200
            window.open()
            window.draw(flower()[0])
            return time.perf_counter() - began


def round_trip(window):
    began = time.perf_counter()
    window.call("copy", ids=[])
    return time.perf_counter() - began


def learn(window, edit):
    """Seconds from an edit to sixteen variations, and the round trips meanwhile."""
    window.heard.clear()
    began, trips, done = time.perf_counter(), [], False
    edit()
    while not done:
        trips.append(round_trip(window))
        for event, message in window.listen(PING_S):
            assert message.get("state") != "failed", message
            done |= event == "variations" and message["done"]
    return time.perf_counter() - began, trips


def learn_and_relearn(window, path):
    strokes = read_file(path).drawing.strokes
    window.open()
    clip = codec.encode(Clip(strokes)).decode()
    first, trips = learn(window, lambda: window.edit("paste", clip=clip))
    nudge = {"ids": list(window.strokes)[-1:], "matrix": [1.04, 0, 0, 0.97, 0, 0]}
    again, _ = learn(window, lambda: window.edit("transform", **nudge))
    return first, again, trips


def spread(seconds):
    return "p50 {:.1f} ms, p95 {:.1f}, p99 {:.1f}".format(
        *1000 * np.percentile(seconds, [50, 95, 99])
    )


def measure(runtime, drawings, large):
    starts = [start_to_saved_stroke(runtime) for _ in range(STARTS)]
    print(f"{runtime}\n  start command to a saved stroke: {np.median(starts):.2f} s")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "--runtime", runtime) as server,
        closing(Client(server)) as window,
    ):
        window.open()
        learn(window, lambda: window.sketch(flower()))
        at_rest = [round_trip(window) for _ in range(500) if not time.sleep(PING_S)]
        firsts, agains, trips = zip(*(learn_and_relearn(window, p) for p in drawings), strict=True)
        print(f"  edit to sixteen variations: {np.median(firsts):.2f} s, at most {max(firsts):.2f}")
        print(f"  the same after a small edit: {np.median(agains):.2f} s")
        print(f"  round trips at rest: {spread(at_rest)}")
        print(f"  round trips in training: {spread(np.concatenate(trips))}")
        first, again, large_trips = learn_and_relearn(window, large)
        print(f"  {large.stem}: {first:.2f} s, then {again:.2f}; round trips {spread(large_trips)}")
        print(f"  server and worker afterwards: {server.megabytes():.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("large", type=Path)
    parser.add_argument("--runtimes", nargs="+", default=["eventlet", "threading"])
    arguments = parser.parse_args()
    for name in arguments.runtimes:
        measure(name, sorted(arguments.folder.glob("*.svg")), arguments.large)
