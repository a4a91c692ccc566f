"""What a room keeps at hand for its pattern and its brush. None of it is saved."""

import threading
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from sketchkin.editing.document import Document
from sketchkin.geometry.drawing import Stroke
from sketchkin.jobs.queue import Progress
from sketchkin.jobs.training import Training
from sketchkin.pattern.placement import Arrangement
from sketchkin.pattern.stock import Stock
from sketchkin.variation.example import MAX_DRAWINGS, Example
from sketchkin.web.window import Window

if TYPE_CHECKING:
    from sketchkin.variation.model import Model


@dataclass
class Shown:
    """What one window has been sent of the pattern."""

    lock: threading.Lock = field(default_factory=threading.Lock)  # held while it is sent more
    arrangement: Arrangement | None = None
    pictures: set[str] = field(default_factory=set)


class Loom:
    def __init__(self, training: Training) -> None:
        self.stock = Stock()
        # The last one finished, which is saved once the controls rest, and the one it came from.
        self.draft = Arrangement(), Arrangement()
        self.shown: WeakKeyDictionary[Window, Shown] = WeakKeyDictionary()
        self._training = training
        self._lock = threading.Lock()
        self._models: LRUCache[tuple[tuple[Stroke, ...], ...], Model] = LRUCache(2 * MAX_DRAWINGS)

    def finished(self, document: Document, stamp: str) -> Arrangement | None:
        """The arrangement with that stamp, if it is saved or about to be."""
        saved, (draft, origin) = document.parts.arrangement, self.draft
        if saved.stamp == stamp:
            return saved
        return draft if draft.stamp == stamp and origin is saved else None

    def model(self, example: Example, on_progress: Progress) -> Model:
        with self._lock:
            model = self._models.get(example.drawings)
        if not model:
            example.check()
            learned = self._training.learned(example, None, on_progress)
            from sketchkin.variation.model import Model

            model = Model(example, learned)
            with self._lock:
                self._models[example.drawings] = model
        return model
