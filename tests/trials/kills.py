"""Kill the server while strokes arrive. In full: `python -m benchmarks.endurance kills`."""

import random
import threading
from contextlib import closing, suppress
from dataclasses import dataclass

from websocket import WebSocketException

from tests.harness import Client, flat, flower

LONGEST_FUSE_S = 0.15


@dataclass
class Tally:
    acknowledged: int = 0
    in_doubt: int = 0  # saved, but killed before the answer; sent again, as a page would
    lost: int = 0
    doubled: int = 0


def kill_while_drawing(server, kills):
    chance, tally = random.Random(0), Tally()
    acknowledged, drawing, unanswered = set(), None, None
    for round_ in range(kills + 1):
        with closing(Client(server)) as window:
            drawing = window.open(drawing)["drawing"]
            tally.lost += len(acknowledged - window.strokes.keys())
            tally.in_doubt += bool(unanswered and unanswered["id"] in window.strokes)
            edit = unanswered or _stroke(window, chance)
            window.call("edit", **edit)
            acknowledged.add(edit["id"])
            if round_ == kills:
                tally.lost += len(acknowledged - window.strokes.keys())
                tally.doubled = max(len(window.strokes), window.state["rev"]) - len(acknowledged)
                break
            fuse = threading.Timer(chance.uniform(0, LONGEST_FUSE_S), server.kill)
            fuse.start()
            with suppress(OSError, WebSocketException):
                while True:
                    unanswered = _stroke(window, chance)
                    window.call("edit", **unanswered)
                    acknowledged.add(unanswered["id"])
            fuse.join()
        server.start()
    tally.acknowledged = len(acknowledged)
    return tally


def _stroke(window, chance):
    line = chance.choice(flower(centre=complex(chance.uniform(0, 200), chance.uniform(0, 300))))
    return window.edit_message("draw", points=flat(line), pixel=0.2)
