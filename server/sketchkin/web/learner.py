"""Keeps one drawing's model up to date with its example, on a thread that runs while it is not."""

import hashlib
import logging
import threading
import time
from typing import Protocol

from sketchkin.editing.document import CopiedSource, PageSource, Source, points_in
from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.drawing import Stroke
from sketchkin.jobs.queue import POLL_S, JobError, Progress, QueueError
from sketchkin.jobs.training import Training
from sketchkin.store.database import StoreError
from sketchkin.variation.example import MAX_ANCHORS, MAX_PATHS, Example
from sketchkin.web.baton import Baton
from sketchkin.web.gallery import Trained
from sketchkin.web.views import Message, pictures

PEN_REST_S = 0.3  # longer than the pause between two strokes of one thought
RETRY_S = 1.0

Sources = list[tuple[Source, tuple[Stroke, ...]]]

log = logging.getLogger(__name__)


class Audience(Protocol):
    def is_watched(self) -> bool: ...
    def sources(self) -> Sources: ...
    def announce(self, event: str, message: Message) -> None: ...
    def use_model(self, trained: Trained | None) -> None: ...


class _InterruptedError(Exception):
    pass


class Learner:
    def __init__(self, audience: Audience, training: Training, baton: Baton) -> None:
        self._baton = baton
        self._audience = audience
        self._training = training
        self._lock = threading.Lock()
        self._running = False
        self._stirred = False  # the document has changed since the last look
        self._rests_at = 0.0
        self._cancelled = False
        self._stale = False  # the example has changed since the last model
        self._waiting_since: float | None = None  # drawing on must not cost a place in the line
        self._sources: Sources | None = None
        self._example = Example(())
        self._earlier: bytes | None = None
        self._status: Message = {}

    def wait_for_pen(self) -> None:
        self._rests_at = time.monotonic() + PEN_REST_S

    def stir(self) -> None:
        with self._lock:
            self._stirred = True
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True

    def restart(self) -> None:
        self._stale = True
        self.stir()

    def settle(self, on_progress: Progress) -> None:
        """Wait until learning is over. Raises `InputError` if it failed or was cancelled."""
        while self._running and not self._status.get("retry"):
            status = self._status
            on_progress(status["progress"] if status.get("state") == "learning" else None)
            time.sleep(POLL_S)
        if self._status.get("state") in ("failed", "cancelled"):
            raise InputError(self._status.get("message", "Learning was stopped. Start it again."))

    def _run(self) -> None:
        while True:
            with self._lock:
                if not ((self._stirred or self._stale) and self._audience.is_watched()):
                    self._running, self._waiting_since = False, None
                    return
            while (rest := self._rests_at - time.monotonic()) > 0:
                time.sleep(rest)
            self._attempt()

    def _attempt(self) -> None:
        try:
            self._look()
            if self._stale:
                self._stale = self._cancelled = False
                self._learn()
        except _InterruptedError:
            self._report("waiting" if self._stale else "cancelled")
        except (QueueError, StoreError) as error:
            self._report("failed", message=str(error), retry=True)
            self._stale = True
            time.sleep(RETRY_S)
        except (InputError, JobError) as error:
            self._fail(str(error))
        except Exception:
            log.exception("Learning failed")
            self._fail("Learning hit a fault. Its details are in Sketchkin's terminal.")

    def _look(self) -> bool:
        """Take in the example as it is now, and say whether it has changed."""
        self._stirred = False
        sources = self._audience.sources()
        if sources == self._sources:
            return False
        self._sources, self._stale = sources, True
        self._example = Example(tuple(strokes for _, strokes in sources if strokes))
        # One that is too large to learn is not painted: that would take seconds at each stroke.
        shown = [strokes if _is_within_limits(strokes) else () for _, strokes in sources]
        with self._baton.held():
            painted = zip(sources, pictures(shown), strict=True)
        views = [_describe(*source) | picture for source, picture in painted]
        self._audience.announce("example", {"sources": views})
        return True

    def _learn(self) -> None:
        if not self._example.drawings:
            self._audience.use_model(None)
            self._report("empty")
            return
        with self._baton.held():
            self._example.check()
            follow = self._follower(self._example.key)
        since = self._waiting_since = self._waiting_since or time.monotonic()
        self._earlier = self._training.learned(self._example, self._earlier, follow, since)
        from sketchkin.variation.model import Model

        self._stale = False  # the example may have been moved or recoloured meanwhile
        with self._baton.held():
            model = Model(self._example, self._earlier)
        digest = hashlib.blake2b(codec.encode(self._example) + self._earlier).hexdigest()
        self._report("ready", progress=1.0, loss=float(model.loss))
        self._audience.use_model(Trained(model, digest))

    def _follower(self, key: str) -> Progress:
        def on_progress(progress: float | None) -> None:
            if progress is not None:
                self._waiting_since = None
            rested = self._stirred and time.monotonic() >= self._rests_at
            if self._cancelled or (rested and self._look() and not self._has_key(key)):
                raise _InterruptedError
            state = "waiting" if progress is None else "learning"
            self._report(state, progress=round(progress or 0.0, 2))

        return on_progress

    def _has_key(self, key: str) -> bool:
        with self._baton.held():
            return bool(self._example.drawings) and self._example.key == key

    def _fail(self, message: str) -> None:
        self._audience.use_model(None)
        self._report("failed", message=message)

    def _report(self, state: str, **details: object) -> None:
        status = {"state": state, "progress": 0.0, **details}
        if status != self._status:
            self._status = status
            self._audience.announce("learning", status)


def _is_within_limits(strokes: tuple[Stroke, ...]) -> bool:
    return len(strokes) <= MAX_PATHS and points_in(strokes) <= MAX_ANCHORS


def _describe(source: Source, strokes: tuple[Stroke, ...]) -> Message:
    if isinstance(source, CopiedSource):
        kind, label = "copy", source.label
    elif isinstance(source, PageSource):
        kind, label = "page", "Your drawing"
    else:
        kind, label = "selection", "Selection"
    return {"kind": kind, "label": label, "strokes": len(strokes)}
