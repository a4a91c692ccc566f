"""Many artists at once. In full: `python -m benchmarks.endurance crowd`.

Each starts from a sample, and then without a break draws flowers stroke by stroke, drags a slider
between strokes, and rubs out the flower before.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np

from sketchkin.geometry.bezier import xy
from tests.harness import Client, flat, flower

INK_S = 1 / 60
SAMPLES_A_MESSAGE = 2
SLIDER_S = 1 / 30
PAUSE_S = 0.2, 1.5
DRAG_STEPS = 10, 45
DRAG_CHANCE = 0.35  # after each stroke
FLOWERS_A_DRAWING = 5
ARRIVAL = 0.2  # the share of the run over which the artists come


class Artist:
    def __init__(self, server, seed):
        self.acks = []  # seconds from lifting the pen to the answer
        self.lags = []  # seconds from a slider movement to a whole gallery at least as new
        self.models = 0
        self.drawn = {}  # the acknowledged strokes of each drawing
        self._server = server
        self._luck = np.random.default_rng(seed)
        self._request = 0
        self._unanswered = {}

    def work(self, seconds):
        deadline = time.monotonic() + seconds
        # Before connecting, since a client that sleeps through its pings is dropped.
        time.sleep(self._luck.uniform(0, ARRIVAL * seconds))
        with closing(Client(self._server)) as self._window:
            while time.monotonic() < deadline:
                self._drawing(deadline)

    def _drawing(self, deadline):
        drawn = self.drawn.setdefault(self._window.open()["drawing"], set())
        drawn.update(self._window.sketch(flower()))
        self._window.wait("variations", drawing=self._window.drawing, done=True)
        self._window.heard.clear()
        for number in range(1, FLOWERS_A_DRAWING + 1):
            old = list(drawn)
            for line in flower(self._luck.integers(4, 13), 100 + 100j + 200 * (number % 2)):
                if time.monotonic() >= deadline:
                    return
                wobble = self._luck.normal(0, 0.12, (2, len(line))).cumsum(axis=1)
                drawn.add(self._stroke(line + wobble[0] + 1j * wobble[1], drawn))
                self._rest(self._luck.uniform(*PAUSE_S))
                if self._luck.random() < DRAG_CHANCE:
                    self._drag()
            self._window.edit("remove", ids=old)
            drawn.difference_update(old)

    def _stroke(self, line, others):
        edit = self._window.edit_message("draw", points=flat(line), pixel=0.2)
        for piece in np.split(line, len(line) // SAMPLES_A_MESSAGE):
            self._window.emit("ink", id=edit["id"], points=flat(piece))
            self._rest(INK_S)
        lifted = time.perf_counter()
        self._window.call("edit", **edit)
        self.acks.append(time.perf_counter() - lifted)
        self._window.emit("recognise", ids=list(others), line=xy(line).tolist())
        return edit["id"]

    def _drag(self):
        start, stop = self._luck.random(2)
        for deviation in np.linspace(start, stop, self._luck.integers(*DRAG_STEPS)):
            self._request += 1
            self._unanswered[self._request] = time.perf_counter()
            self._window.emit("vary", request=self._request, deviation=round(deviation, 2))
            self._rest(SLIDER_S)
        if self._unanswered:
            self._hear(
                "variations", self._window.wait("variations", request=self._request, done=True)
            )

    def _rest(self, seconds):
        for event, message in self._window.listen(seconds):
            self._hear(event, message)

    def _hear(self, event, message):
        if event == "learning" and message["state"] == "ready":
            self.models += 1
        if event == "variations" and message["done"]:
            for request in [r for r in self._unanswered if r <= message["request"]]:
                self.lags.append(time.perf_counter() - self._unanswered.pop(request))


def crowd(server, clients, seconds):
    """The artists, once they have worked so long, and how many of their strokes are amiss."""
    artists = [Artist(server, seed) for seed in range(clients)]
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(lambda artist: artist.work(seconds), artists))
    with closing(Client(server)) as inspector:
        amiss = sum(
            len({stroke["id"] for stroke in inspector.open(drawing)["strokes"]} ^ drawn)
            for artist in artists
            for drawing, drawn in artist.drawn.items()
        )
    return artists, amiss
