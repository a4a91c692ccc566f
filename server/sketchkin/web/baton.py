"""Lets threads compute one at a time, and none start while an edit is under way.

NumPy gives up the interpreter's lock at each large operation, so threads that compute together
spend much of their time waking each other, and all of them finish late.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LEASE_S = 0.25  # nobody waits longer than this for one piece of work, so slow work stalls nobody
STRETCH_S = 0.01  # small steps are made together, for a fair share beside larger ones


class _Turn:
    def __init__(self) -> None:
        self._began, self._ended = threading.Event(), threading.Event()
        self._deadline = 0.0

    def __enter__(self) -> None:
        self._deadline = time.monotonic() + LEASE_S
        self._began.set()

    def __exit__(self, *_: object) -> None:
        self._ended.set()

    def wait(self) -> None:
        self._began.wait()
        self._ended.wait(self._deadline - time.monotonic())


class Baton:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last: _Turn | None = None
        self._urgent: set[_Turn] = set()

    @contextmanager
    def held(self) -> Iterator[None]:
        """First come, first served."""
        turn = _Turn()
        with self._lock:
            before, self._last = self._last, turn
        if before:
            before.wait()
        for edit in self._urgent.copy():
            edit.wait()
        with turn:
            yield

    @contextmanager
    def seized(self) -> Iterator[None]:
        """Go at once, and have the next holder wait."""
        turn = _Turn()
        with turn:
            self._urgent.add(turn)
            try:
                yield
            finally:
                self._urgent.discard(turn)

    def stepping[T](self, steps: Iterator[T]) -> Iterator[T]:
        """The same steps, each made with the baton."""
        finished = False
        while not finished:
            made = []
            with self.held():
                deadline = time.monotonic() + STRETCH_S
                for step in steps:
                    made.append(step)
                    if self._urgent or time.monotonic() > deadline:
                        break
                else:
                    finished = True
            yield from made
