"""A window's long work. It has a thread of its own, so the window's ink does not wait for it."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from sketchkin.errors import InputError
from sketchkin.jobs.queue import Progress
from sketchkin.web.faults import explain
from sketchkin.web.views import Message
from sketchkin.web.window import Window

REPORT_S = 0.05
MAX_THREADS = 16  # for one window, counting stopped work that has not noticed yet


class _StoppedError(BaseException):
    """Not an `Exception`, so that it passes through the work's own handlers."""


class _Errand(NamedTuple):
    kind: str
    id: str
    stopped: threading.Event


class Errands:
    """One window has one errand of a kind at a time: a newer one stops the older."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._running: set[_Errand] = set()

    def start(self, kind: str, errand_id: str, work: Callable[[Progress], Message | None]) -> None:
        self._stop(lambda errand: errand.kind == kind)
        if len(self._running) >= MAX_THREADS:
            raise InputError("Sketchkin is still busy with your earlier requests. Try again.")
        errand = _Errand(kind, errand_id, threading.Event())
        self._running.add(errand)
        threading.Thread(target=self._run, args=[errand, work], daemon=True).start()

    def stop(self, errand_id: str) -> None:
        self._stop(lambda errand: errand.id == errand_id)

    def stop_all(self) -> None:
        self._stop(lambda _: True)

    def _stop(self, chosen: Callable[[_Errand], bool]) -> None:
        for errand in filter(chosen, self._running.copy()):
            errand.stopped.set()

    def _run(self, errand: _Errand, work: Callable[[Progress], Message | None]) -> None:
        try:
            outcome = {"ok": True, **(work(self._reporter(errand)) or {})}
        except _StoppedError:
            outcome = {"ok": False, "stopped": True}
        except Exception as error:
            outcome = explain(error).answer
        finally:
            self._running.discard(errand)
        self._window.send("finished", {"errand": errand.id, **outcome})

    def _reporter(self, errand: _Errand) -> Progress:
        due = 0.0

        def report(progress: float | None) -> None:
            nonlocal due
            if errand.stopped.is_set():
                raise _StoppedError
            if time.monotonic() >= due:
                due = time.monotonic() + REPORT_S
                share = None if progress is None else round(float(progress), 3)
                self._window.send("progress", {"errand": errand.id, "progress": share})

        return report
