"""Taking turns, so that no one's jobs crowd out another's."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

GLANCE_S = 0.1


class Line:
    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: list[float] = []
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, since: float, on_wait: Callable[[], None]) -> Iterator[None]:
        """The earliest `since` is served first. `on_wait` is called often, and raises to leave."""
        with self._changed:
            self._waiting.append(since)
        try:
            while not self._take(since):
                on_wait()
        finally:
            with self._changed:
                self._waiting.remove(since)
                self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._free += 1
                self._changed.notify_all()

    def _take(self, since: float) -> bool:
        with self._changed:
            ours = self._changed.wait_for(
                lambda: self._free > 0 and since == min(self._waiting), GLANCE_S
            )
            self._free -= ours
            return ours
