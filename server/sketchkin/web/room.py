"""One drawing in memory, and the windows on it. All edits to it pass through here, in turn."""

import threading
from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache
from msgspec.structs import asdict

from sketchkin.editing.document import Change, Document
from sketchkin.editing.history import History, Step
from sketchkin.editing.steering import example_strokes
from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.drawing import Stroke, new_id
from sketchkin.jobs.queue import Progress
from sketchkin.jobs.training import Training
from sketchkin.store.database import StoreError
from sketchkin.store.drawings import Drawings
from sketchkin.web.baton import Baton
from sketchkin.web.gallery import Gallery, Trained, View, Viewer
from sketchkin.web.learner import Learner, Sources
from sketchkin.web.loom import Loom
from sketchkin.web.views import Message, part_views, stroke_views
from sketchkin.web.window import Window, encoded

MAX_HISTORIES = 64


class Room:
    def __init__(
        self,
        drawing_id: str,
        drawings: Drawings,
        training: Training,
        gallery: Gallery,
        baton: Baton,
    ) -> None:
        self.lock = threading.RLock()  # hold it to read the document
        self.document = drawings.load(drawing_id)
        self.learner = Learner(self, training, baton)
        self.loom = Loom(training)
        self._drawings = drawings
        self._gallery = gallery
        self._viewers: dict[Window, Viewer] = {}
        self._histories: LRUCache[str, History] = LRUCache(MAX_HISTORIES)
        self._announced: dict[str, Message] = {}
        self._trained: Trained | None = None
        self._view = codec.decode(drawings.view(drawing_id), View)

    def join(self, window: Window) -> None:
        """Send a window all that it has missed. From then on it hears every change."""
        with self.lock:
            document = self.document
            snapshot = {"drawing": document.id, "rev": document.rev, "view": self._view}
            snapshot |= {"strokes": stroke_views(document.stacked())}
            snapshot |= part_views(asdict(document.parts)) | self._undo_state(window)
            window.send("opened", snapshot)
            for event, message in self._announced.items():
                window.send(event, message)
            self._viewers[window] = Viewer(window, document.id, self._view, self._save_view)
            self._gallery.show(self._viewers[window], self._trained)
            self.learner.stir()

    def leave(self, window: Window) -> None:
        with self.lock:
            viewer = self._viewers.pop(window)
            self._gallery.forget(viewer)
            if viewer.request and viewer.view is self._view:  # the slider may not have rested yet
                self._save_view(viewer.view)
            self.tell("left", {"client": window.client})

    def tell(self, event: str, message: Message, but: Window | None = None) -> None:
        """It takes no lock, so that live ink never waits for an edit."""
        for window in list(self._viewers):
            if window is not but:
                window.send(event, {"drawing": self.document.id, **message})

    def edit(
        self, window: Window, edit_id: str, gesture: str | None, make: Callable[[Document], Change]
    ) -> Message:
        """Apply the change that `make` gives, as a step that the window can undo."""
        history = self._history
        return self._apply(window, edit_id, make, lambda s: history(window).record(s, gesture))

    def amend(self, window: Window, make: Callable[[Document], Change]) -> None:
        """Apply what an earlier edit of the window has led to, to be undone together with it."""
        with self.lock:
            if change := make(self.document):
                self._apply(window, new_id(), lambda _: change, self._history(window).amend)

    def reverse(self, window: Window, edit_id: str, redo: bool) -> Message:
        return self._apply(
            window,
            edit_id,
            lambda document: self._history(window).reversal(document, redo),
            lambda step: self._history(window).record_reversal(step, redo),
        )

    def rename(self, window: Window, name: str) -> None:
        self._apply(window, new_id(), lambda _: Change(parts={"name": name}), lambda _: None)

    def vary(self, window: Window, view: View, request: int) -> None:
        self._view = view
        self._gallery.ask(self._viewers[window], view, request)

    def view(self, window: Window) -> View:
        return self._viewers[window].view

    def trained(self, on_progress: Progress) -> Trained:
        """The model of the example as it is now, once it has been learned."""
        self.learner.settle(on_progress)
        if not (trained := self._trained):
            raise InputError("There is nothing to vary yet. Draw something first.")
        return trained

    def variation(self, key: str) -> tuple[Stroke, ...]:
        starred = (f.strokes for f in self.document.parts.favourites if f.key == key)
        return next(starred, None) or self._gallery.strokes(key)

    def is_watched(self) -> bool:
        return bool(self._viewers)

    def sources(self) -> Sources:
        with self.lock:
            strokes = example_strokes(self.document)
            return list(zip(self.document.parts.sources, strokes, strict=True))

    def announce(self, event: str, message: Message) -> None:
        """Tell the windows that are here, and each one that comes."""
        with self.lock:
            self._announced[event] = {"drawing": self.document.id, **message}
            self.tell(event, message)

    def use_model(self, trained: Trained | None) -> None:
        with self.lock:
            self._trained = trained
            for viewer in self._viewers.values():
                self._gallery.show(viewer, trained)

    def _apply(
        self,
        window: Window,
        edit_id: str,
        make: Callable[[Document], Change],
        record: Callable[[Step], None],
    ) -> Message:
        with self.lock:
            document = self.document
            if self._drawings.has_applied(document.id, edit_id):
                return {"rev": document.rev, "ids": []}
            change = make(document)
            document.check_room(*document.growth(change))
            # Painted first and applied last: a fault at any point leaves the drawing as it was.
            message: Message = {"put": encoded(stroke_views(change.put)), "remove": change.removed}
            message |= part_views(change.parts)
            self._drawings.commit(document.id, document.rev + 1, edit_id, change)
            if change:
                record(Step(document.current(change), change))
            document.apply(change)

            message |= {"drawing": document.id, "rev": document.rev}
            message |= {"edit": edit_id, "client": window.client}
            for listener in list(self._viewers):
                listener.send("change", message | self._undo_state(listener))
            if change and self._viewers:
                self.learner.stir()
            return {"rev": document.rev, "ids": [entry.stroke.id for entry in change.put]}

    def _history(self, window: Window) -> History:
        return self._histories.setdefault(window.client, History())

    def _undo_state(self, window: Window) -> Message:
        history = self._history(window)
        return {"canUndo": bool(history.undoable), "canRedo": bool(history.redoable)}

    def _save_view(self, view: View) -> None:
        with suppress(StoreError):  # the next edit will report it
            self._drawings.save_view(self.document.id, codec.encode(view).decode())
