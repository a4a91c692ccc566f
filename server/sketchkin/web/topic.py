"""How a file of handlers declares its socket events, edits and routes.

A handler gets a validated message, runs on an ordinary thread, and raises `InputError` to refuse.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from flask import Blueprint, current_app, request
from msgspec import Struct

from sketchkin.editing.document import Change, Document
from sketchkin.geometry import codec
from sketchkin.jobs.queue import Progress
from sketchkin.web.errands import Errands
from sketchkin.web.room import Room
from sketchkin.web.studio import Studio
from sketchkin.web.views import Message
from sketchkin.web.window import Window


class Call(NamedTuple):
    studio: Studio
    window: Window
    errands: Errands

    @property
    def room(self) -> Room:
        """The room of the drawing that the window has open."""
        return self.studio.room_of(self.window)


class Nothing(Struct):
    """The message of an event that needs none."""


type EventHandler[M] = Callable[[Call, M], Message | None]
type EditHandler[M] = Callable[[Call, Document, M], Change]
type ErrandHandler[M] = Callable[[Call, M, Progress], Message | None]


class Topic:
    def __init__(self, name: str) -> None:
        self.routes = Blueprint(name.rpartition(".")[2], name, url_prefix="/api")
        self.events: dict[str, tuple[type, EventHandler[Any]]] = {}
        self.instant: set[str] = set()
        self.edits: dict[str, tuple[type, EditHandler[Any]]] = {}
        self.errands: dict[str, tuple[type, ErrandHandler[Any]]] = {}

    def event[M](
        self, name: str, kind: type[M], instant: bool = False
    ) -> Callable[[EventHandler[M]], None]:
        """What the handler returns is added to the acknowledgement.

        An `instant` handler is spared the trip to a thread, so it must never wait or compute.
        """
        if instant:
            self.instant.add(name)
        return lambda handler: self.events.update({name: (kind, handler)})

    def edit[M](self, op: str, kind: type[M]) -> Callable[[EditHandler[M]], None]:
        """The handler only says what changes. Saving, undo and telling windows are done for it."""
        return lambda handler: self.edits.update({op: (kind, handler)})

    def errand[M](self, name: str, kind: type[M]) -> Callable[[ErrandHandler[M]], None]:
        """Long work, which reports its progress and can be stopped. What the handler returns is
        sent as `finished`."""
        return lambda handler: self.errands.update({name: (kind, handler)})


def current_studio() -> Studio:
    studio: Studio = current_app.extensions["studio"]
    return studio


def request_body[M](kind: type[M]) -> M:
    return codec.decode(request.get_data(), kind)
