"""Sampling variations for every window, on one thread that serves them in turn.

A window's work is a generator that does a little at each step. A newer request replaces it, so
only the newest slider position is computed. With nothing asked for, nearby stops are made ahead.
"""

import hashlib
import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, NamedTuple

from cachetools import LRUCache
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from sketchkin.editing.document import bytes_of
from sketchkin.errors import InputError
from sketchkin.geometry.drawing import Stroke
from sketchkin.variation.example import Settings, Share, Slot
from sketchkin.web.baton import Baton
from sketchkin.web.views import pictures
from sketchkin.web.window import Window, encoded

if TYPE_CHECKING:
    from sketchkin.variation.model import Model

CACHE_BYTES = 32_000_000
BATCH_S = 0.04  # variations that take longer than this are streamed
TURN_S = 0.15  # a gallery within this is finished, so all its slots move while the slider does
REST_S = 0.05  # a slider that is still for this long has stopped, and leaves time to work ahead
SLIDER_STEP = 0.01
STOPS_AHEAD = 3
SLOTS_AHEAD = 4  # at a time, since a request must wait for the step that is under way

Count = Annotated[int, Meta(ge=0, le=2**53)]

log = logging.getLogger(__name__)


class View(Struct, frozen=True):
    deviation: Share = Settings().deviation
    chance: Share = Settings().chance
    seed: Count = 0
    rerolls: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=64)] = (0,) * 16

    @property
    def settings(self) -> Settings:
        return Settings(self.deviation, self.chance)

    def slot(self, index: int) -> Slot:
        return Slot(self.seed, index, self.rerolls[index])


class Trained(NamedTuple):
    model: Model
    digest: str  # of the example and the weights: all that variations depend on but the view

    def key(self, view: View, index: int) -> str:
        facts = self.digest, view.deviation, view.chance, view.seed, index, view.rerolls[index]
        return hashlib.blake2b(repr(facts).encode(), digest_size=12).hexdigest()


class _Sample(NamedTuple):
    strokes: tuple[Stroke, ...]
    item: Raw  # as the page is sent it


@dataclass(eq=False)
class Viewer:
    """What one window wants to see of one drawing."""

    window: Window
    drawing_id: str
    view: View
    save: Callable[[View], None]
    request: int = 0
    trained: Trained | None = None
    shown: dict[int, tuple[str, _Sample]] = field(default_factory=dict)  # safe from the cache


@dataclass
class _Turn:
    steps: Iterator[float]  # each yields how long it is happy to wait for the next
    due: float = 0.0  # zero while the window is waiting


class Gallery:
    def __init__(self, baton: Baton) -> None:
        self._baton = baton
        self._changed = threading.Condition()
        self._viewers: set[Viewer] = set()
        self._turns: dict[Viewer, _Turn] = {}
        self._cache: LRUCache[str, _Sample] = LRUCache(CACHE_BYTES, _size)
        threading.Thread(target=self._run, daemon=True).start()

    def show(self, viewer: Viewer, trained: Trained | None) -> None:
        """Show a new model's variations."""
        with self._changed:
            viewer.trained = trained
            self._start(viewer, viewer.view)

    def ask(self, viewer: Viewer, view: View, request: int) -> None:
        with self._changed:
            before, viewer.view, viewer.request = viewer.view, view, request
            self._start(viewer, before)

    def forget(self, viewer: Viewer) -> None:
        with self._changed:
            self._viewers.discard(viewer)
            self._turns.pop(viewer, None)

    def strokes(self, key: str) -> tuple[Stroke, ...]:
        with self._changed:
            shown = dict(pair for viewer in self._viewers for pair in viewer.shown.values())
            sample = shown.get(key) or self._cache.get(key)
        if not sample:
            raise InputError("That variation is no longer in the gallery. Pick it again.")
        return sample.strokes

    def _start(self, viewer: Viewer, before: View) -> None:
        self._viewers.add(viewer)
        work = self._work(viewer, viewer.trained, viewer.view, viewer.request, before)
        self._turns[viewer] = _Turn(work)
        self._changed.notify()

    def _run(self) -> None:
        while True:
            viewer, turn = self._next_turn()
            try:
                pause = next(turn.steps, None)
            except Exception:
                log.exception("Sampling failed")
                message = "These variations could not be made. Try a new set."
                viewer.window.send("notice", {"message": message})
                pause = None
            with self._changed:
                newest = self._turns.pop(viewer, None)
                turn.due = time.monotonic() + pause if pause else 0.0
                if newest and (newest is not turn or pause is not None):
                    self._turns[viewer] = newest  # at the back of the line

    def _next_turn(self) -> tuple[Viewer, _Turn]:
        with self._changed:
            while True:
                first = min(self._turns.items(), key=lambda pair: pair[1].due, default=None)
                wait = first and first[1].due - time.monotonic()
                if first and wait is not None and wait <= 0:
                    return first
                self._changed.wait(wait)

    def _work(
        self, viewer: Viewer, trained: Trained | None, view: View, request: int, before: View
    ) -> Iterator[float]:
        if trained:
            yield from self._answer(viewer, trained, view, request)
        yield REST_S
        if request:
            viewer.save(view)
        slots = range(len(view.rerolls))
        for stop in _stops_near(view, before) if trained else []:
            for first in slots[::SLOTS_AHEAD]:
                assert trained
                if len(self._turns) > 1:  # a guess is not worth another window's time
                    return
                for _ in self._sample(trained, stop, slots[first : first + SLOTS_AHEAD]):
                    yield 1e-9

    def _answer(
        self, viewer: Viewer, trained: Trained, view: View, request: int
    ) -> Iterator[float]:
        header = {"drawing": viewer.drawing_id, "request": request}
        left, turn_ends = len(view.rerolls), time.thread_time() + TURN_S
        for batch in self._sample(trained, view, range(left)):
            left -= len(batch)
            with self._changed:
                for slot, sample in batch.items():
                    viewer.shown[slot] = trained.key(view, slot), sample
            items = [sample.item for sample in batch.values()]
            state = {"epsilon": view.settings.epsilon, "done": not left, "items": items}
            viewer.window.send("variations", header | state)
            if left and time.thread_time() > turn_ends:
                yield 0
                turn_ends = time.thread_time() + TURN_S

    def _sample(
        self, trained: Trained, view: View, slots: Sequence[int]
    ) -> Iterator[dict[int, _Sample]]:
        """The slots' variations, in batches. Those that are cached go with the first."""
        keys = {slot: trained.key(view, slot) for slot in slots}
        with self._changed:
            batch = {slot: self._cache[key] for slot, key in keys.items() if key in self._cache}
        missing = [slot for slot in slots if slot not in batch]
        if not missing:
            yield batch
            return
        variations = trained.model.vary(view.settings, [view.slot(slot) for slot in missing])
        for made in _batches(zip(missing, self._baton.stepping(variations), strict=True)):
            with self._baton.held():
                painted = zip(made.items(), pictures(list(made.values())), strict=True)
            for (slot, strokes), picture in painted:
                item = encoded({"slot": slot, "key": keys[slot], **picture})
                batch[slot] = _Sample(strokes, item)
                with self._changed:
                    self._cache[keys[slot]] = batch[slot]
            yield batch
            batch = {}


def _batches(
    variations: Iterator[tuple[int, tuple[Stroke, ...]]],
) -> Iterator[dict[int, tuple[Stroke, ...]]]:
    """The clock starts at a batch's first, since the model may make many before it gives one."""
    for slot, strokes in variations:
        batch, deadline = {slot: strokes}, time.thread_time() + BATCH_S
        while time.thread_time() < deadline and (more := next(variations, None)):
            batch[more[0]] = more[1]
        yield batch


def _stops_near(view: View, before: View) -> list[View]:
    """Where the slider that just moved is likely to go next."""
    moved = [s for s in ("deviation", "chance") if getattr(view, s) != getattr(before, s)]
    offsets = [sign * i * SLIDER_STEP for i in range(1, STOPS_AHEAD + 1) for sign in (1, -1)]
    stops = [(s, round(getattr(view, s) + offset, 6)) for s in moved for offset in offsets]
    return [replace(view, **{slider: value}) for slider, value in stops if 0 <= value <= 1]


def _size(sample: _Sample) -> int:
    return min(2 * len(sample.item) + bytes_of(sample.strokes), CACHE_BYTES)
