import threading

from sketchkin.web import baton as module
from sketchkin.web.baton import Baton
from tests.harness import PATIENCE_S, until


def test_urgent_work_goes_before_work_that_was_waiting(monkeypatch):
    for name in ("LEASE_S", "URGENT_LEASE_S", "DEFERENCE_S"):
        monkeypatch.setattr(module, name, PATIENCE_S)
    baton, order, threads = Baton(), [], []
    with baton.held():
        for urgent in (False, True):
            threads.append(threading.Thread(target=baton.held(urgent)(order.append), args=[urgent]))
            threads[-1].start()
            until(lambda: len(baton._waiting) == len(threads))
    for thread in threads:
        thread.join()
    assert order == [True, False]


def test_slow_work_holds_nobody_up():
    baton = Baton()
    with baton.held():
        assert list(baton.stepping(iter("abc"))) == ["a", "b", "c"]
