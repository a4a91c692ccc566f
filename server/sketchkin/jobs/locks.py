"""A lock for each name, kept only while somebody holds it or waits for it."""

import threading
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._locks: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

    def of(self, name: str) -> threading.Semaphore:
        with self._lock:
            return self._locks.setdefault(name, threading.Semaphore())
