"""Long work: its progress, its end, and the ways to stop it."""

import json
import queue
import time

import pytest

from sketchkin.errors import InputError
from sketchkin.web.errands import Errands
from sketchkin.web.window import Window
from tests.harness import PATIENCE_S


class Listener:
    def __init__(self):
        self._heard = queue.Queue()
        send = lambda event, raw: self._heard.put((event, json.loads(bytes(raw))))  # noqa: E731
        self.errands = Errands(Window("client", send))

    def next(self, wanted):
        while (heard := self._heard.get(timeout=PATIENCE_S))[0] != wanted:
            pass
        return heard[1]


@pytest.fixture
def listener():
    listener = Listener()
    yield listener
    listener.errands.stop_all()


def endless(progress):
    while True:
        progress(0.5)
        time.sleep(0.001)


def test_an_errand_reports_until_it_is_stopped(listener):
    listener.errands.start("fill", "a", endless)
    assert listener.next("progress") == {"errand": "a", "progress": 0.5}
    listener.errands.stop("a")
    assert listener.next("finished") == {"errand": "a", "ok": False, "stopped": True}


def test_a_newer_errand_stops_only_the_older_of_its_kind(listener):
    listener.errands.start("trace", "other", endless)
    listener.errands.start("fill", "old", endless)
    listener.errands.start("fill", "new", lambda _: {"count": 3})
    ends = {end.pop("errand"): end for end in (listener.next("finished") for _ in range(2))}
    assert ends == {"old": {"ok": False, "stopped": True}, "new": {"ok": True, "count": 3}}
    assert listener.next("progress")["errand"] == "other"


def test_a_refusal_reaches_the_window(listener):
    def refuse(_):
        raise InputError("Too many.")

    listener.errands.start("fill", "a", refuse)
    assert listener.next("finished")["error"] == "Too many."
