import threading

from sketchkin.web import baton as module
from sketchkin.web.baton import Baton
from tests.harness import PATIENCE_S


def test_an_edit_waits_for_nobody_and_the_next_holder_waits_for_it(monkeypatch):
    monkeypatch.setattr(module, "LEASE_S", PATIENCE_S)
    baton, order = Baton(), []
    other = threading.Thread(target=baton.held()(order.append), args=["other"])
    with baton.held(), baton.seized():
        order.append("first edit")
    with baton.seized():
        other.start()
        other.join(0.05)
        order.append("second edit")
    other.join()
    assert order == ["first edit", "second edit", "other"]


def test_slow_work_holds_nobody_up():
    baton = Baton()
    with baton.held(), baton.seized():
        assert list(baton.stepping(iter("abc"))) == ["a", "b", "c"]
