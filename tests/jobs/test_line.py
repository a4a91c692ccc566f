import threading

import pytest

from sketchkin.jobs.line import Line


def test_whoever_has_waited_longest_goes_first():
    line, served, threads = Line(1), [], []

    def ask(since, waiting):
        with line.turn(since, waiting.set):
            served.append(since)

    with line.turn(0, pytest.fail):
        for since in (3, 1, 2):
            threads.append(threading.Thread(target=ask, args=[since, waiting := threading.Event()]))
            threads[-1].start()
            waiting.wait()
    for thread in threads:
        thread.join()
    assert served == [1, 2, 3]


def test_one_who_leaves_holds_nobody_up():
    def leave():
        raise InterruptedError

    line = Line(1)
    with line.turn(0, pytest.fail), pytest.raises(InterruptedError), line.turn(1, leave):
        pass
    with line.turn(2, pytest.fail):
        pass
