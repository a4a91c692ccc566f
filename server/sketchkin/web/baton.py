"""Lets threads compute one at a time, and edits before all else.

NumPy gives up the interpreter's lock at each large operation, so threads that compute together
spend much of their time waking each other, and all of them finish late.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

# After this long a holder goes on without the baton, so that slow work holds nobody up.
URGENT_LEASE_S = 0.02
LEASE_S = 0.008
DEFERENCE_S = 0.1  # other work lets in the urgent work that comes within this time


class Baton:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[float] = []
        self._held_until = 0.0

    @contextmanager
    def held(self, urgent: bool = False) -> Iterator[None]:
        with self._changed:
            due = time.monotonic() + (0 if urgent else DEFERENCE_S)
            self._waiting.append(due)
            while (left := self._held_until - time.monotonic()) > 0 or due > min(self._waiting):
                self._changed.wait(left if left > 0 else LEASE_S)
            self._waiting.remove(due)
            lease = URGENT_LEASE_S if urgent else LEASE_S
            until = self._held_until = time.monotonic() + lease
        try:
            yield
        finally:
            with self._changed:
                if self._held_until == until:
                    self._held_until = 0.0
                    self._changed.notify_all()

    def stepping(self, steps: Iterator[T]) -> Iterator[T]:
        """The same steps, each made with the baton."""
        while True:
            with self.held():
                try:
                    step = next(steps)
                except StopIteration:
                    return
            yield step
