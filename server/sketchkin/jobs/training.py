"""Learning each example once, however many drawings, windows or restarts ask for it."""

from contextlib import suppress

from sketchkin.jobs.line import GLANCE_S
from sketchkin.jobs.locks import Locks
from sketchkin.jobs.queue import Progress, Queue
from sketchkin.jobs.tasks import Learn
from sketchkin.store.database import StoreError
from sketchkin.store.learned import Learned
from sketchkin.variation.example import Example


class Training:
    def __init__(self, queue: Queue, store: Learned) -> None:
        self._queue = queue
        self._store = store
        self._turns = Locks()

    def learned(
        self,
        example: Example,
        earlier: bytes | None,
        on_progress: Progress,
        since: float | None = None,
    ) -> bytes:
        """`on_progress` and `since` are as in `Queue.run`."""
        key = example.key
        turn = self._turns.of(key)
        while not turn.acquire(timeout=GLANCE_S):
            on_progress(None)
        try:
            learned = self._store.get(key)
            if learned is None:
                learned = self._queue.run(Learn(example, earlier), on_progress, since)
                with suppress(StoreError):  # it only saves time, and the next edit will report it
                    self._store.put(key, learned)
            return learned
        finally:
            turn.release()
