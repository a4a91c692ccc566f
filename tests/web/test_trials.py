"""Short forms of the trials that `benchmarks/endurance.py` runs in full."""

import pytest

from tests.harness import PATIENCE_S
from tests.trials.crowd import crowd
from tests.trials.limits import LIMITS
from tests.trials.nonsense import Nonsense


@pytest.mark.parametrize("limit", LIMITS, ids=lambda limit: limit.name)
def test_past_a_limit_the_refusal_names_it(window, limit):
    assert limit.said in limit.trial(window, limit.too_large)()["error"]
    window.call("delete", drawing=window.drawing)


def test_every_event_edit_and_route_answers_nonsense(own_server):
    sender = Nonsense(own_server, seed=0, too_slow_s=PATIENCE_S)
    sender.send(sender.targets)
    assert sender.misses == []
    assert min(sender.outcomes["accepted"], sender.outcomes["refused"]) > sender.targets / 4


def test_a_crowd_loses_nothing(server):
    artists, amiss = crowd(server, clients=4, seconds=2)
    assert amiss == 0
    assert all(artist.drawn for artist in artists)
