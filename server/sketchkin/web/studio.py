"""All that one running app holds: its data folder, its worker, and the drawings in use."""

import gc
import threading
from collections import deque
from contextlib import ExitStack
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from filelock import FileLock, Timeout

from sketchkin.editing.document import bytes_of
from sketchkin.errors import InputError
from sketchkin.geometry.drawing import Drawing
from sketchkin.jobs.locks import Locks
from sketchkin.jobs.queue import Queue, RedisQueue
from sketchkin.jobs.supervisor import Supervisor
from sketchkin.jobs.training import Training
from sketchkin.store.database import Database
from sketchkin.store.drawings import Drawings
from sketchkin.store.learned import Learned
from sketchkin.store.lessons import Lessons
from sketchkin.web.baton import Baton
from sketchkin.web.gallery import Gallery
from sketchkin.web.room import Room
from sketchkin.web.shelf import Shelf
from sketchkin.web.tutor import Tutor
from sketchkin.web.window import Window

if TYPE_CHECKING:
    from sketchkin.scan.opened import OpenedScan

OPEN_SCANS = 3  # each holds about 60 MB; any other is worked out again from its file
RECENT_ROOMS = 8  # these stay in memory with no window on them, so undo outlives a reload


class Studio:
    def __init__(self, folder: Path, queue_url: str | None) -> None:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        self._closing = ExitStack()
        try:
            # Two servers would each overwrite the other's edits.
            self._closing.enter_context(FileLock(folder / "lock", timeout=0, thread_local=False))
        except Timeout as error:
            raise InputError(
                f"Sketchkin is already running on {folder}. Use that one, or another --data."
            ) from error
        self.folder = folder
        self.database = Database(folder / "sketchkin.db")
        self._closing.callback(self.database.close)
        self.drawings = Drawings(self.database)
        self.queue: Queue
        if queue_url:
            self.queue = RedisQueue(queue_url)
        else:
            supervisor = Supervisor(folder / "jobs.db")
            self._closing.callback(supervisor.stop)
            self.queue = supervisor.queue
        self.training = Training(self.queue, Learned(self.database))
        self.tutor = Tutor(Lessons(self.database))
        self.uploads: Shelf[Drawing] = Shelf("file", lambda drawing: bytes_of(drawing.strokes))
        self.scans: Shelf[bytes] = Shelf("picture", len)
        self.opened_scan = lru_cache(OPEN_SCANS)(_opened_scan)
        self.baton = Baton()
        self._gallery = Gallery(self.baton)
        self._lock = threading.Lock()
        self._doors = Locks()
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._recent: deque[Room] = deque(maxlen=RECENT_ROOMS)
        self._open: dict[Window, Room] = {}
        self._warming = threading.Thread(target=_warm_up, daemon=True)

    def room(self, drawing_id: str) -> Room:
        with self._doors.of(drawing_id):  # a large drawing's loading holds up no other
            room = self._rooms.get(drawing_id)
            if room is None:
                room = Room(drawing_id, self.drawings, self.training, self._gallery, self.baton)
                self._rooms[drawing_id] = room
        with self._lock:
            if room in self._recent:
                self._recent.remove(room)
            self._recent.append(room)
            return room

    def room_of(self, window: Window) -> Room:
        if window not in self._open:
            raise InputError("Open a drawing first.")
        return self._open[window]

    def open(self, window: Window, drawing_id: str) -> None:
        room = self.room(drawing_id)
        self.leave(window)
        room.join(window)
        self._open[window] = room
        with self._lock:
            if self._warming.ident is None:  # not sooner: it would slow the page's first load
                self._warming.start()

    def leave(self, window: Window) -> None:
        if room := self._open.pop(window, None):
            room.leave(window)

    def delete(self, drawing_id: str) -> None:
        with self._doors.of(drawing_id):
            self.drawings.delete(drawing_id)
            room = self._rooms.pop(drawing_id, None)
        if room:
            room.learner.cancel()
            room.tell("deleted", {})

    def close(self) -> None:
        self._closing.close()


def _opened_scan(data: bytes) -> OpenedScan:
    from sketchkin.scan.opened import OpenedScan

    return OpenedScan(data)


def _warm_up() -> None:
    import_module("sketchkin.variation.model")
    import_module("sketchkin.web.arranging")
    gc.freeze()  # or each full collection would walk their objects, and stall every socket
