"""What was uploaded over HTTP, kept until a socket event asks for it."""

import threading
from collections.abc import Callable

from cachetools import LRUCache

from sketchkin.errors import InputError
from sketchkin.geometry.drawing import new_id

MAX_BYTES = 200_000_000  # a class that each brings a photo at once


class Shelf[T]:
    """Forgets the least recently used first."""

    def __init__(self, noun: str, size: Callable[[T], int]) -> None:
        self._noun = noun
        self._lock = threading.Lock()
        self._items: LRUCache[str, T] = LRUCache(MAX_BYTES, lambda item: min(size(item), MAX_BYTES))

    def put(self, item: T) -> str:
        with self._lock:
            self._items[key := new_id()] = item
        return key

    def get(self, key: str) -> T:
        with self._lock:
            if key not in self._items:
                raise InputError(f"Sketchkin no longer has that {self._noun}. Import it again.")
            return self._items[key]
