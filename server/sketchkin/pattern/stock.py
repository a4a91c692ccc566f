"""Motifs that have been made lately, by their order. Any thread may use it."""

import threading
from collections.abc import Iterable

from cachetools import LRUCache

from sketchkin.pattern.motif import Motif

MAX_BYTES = 64_000_000
MOTIF_BYTES = 1_000  # beside its nodes


class Stock:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._motifs: LRUCache[str, Motif] = LRUCache(MAX_BYTES, _size)

    def get(self, order: str) -> Motif | None:
        with self._lock:
            return self._motifs.get(order)

    def keep(self, motifs: Iterable[Motif]) -> None:
        with self._lock:
            self._motifs.update((motif.order, motif) for motif in motifs if motif.order)


def _size(motif: Motif) -> int:
    return len(motif.nodes) + MOTIF_BYTES
