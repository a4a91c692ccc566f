"""Connects the topics to Socket.IO. Every event is validated, run off the loop and answered."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct, ValidationError

from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.drawing import Id, new_id
from sketchkin.web.errands import Errands
from sketchkin.web.faults import explain
from sketchkin.web.runtime import ThreadRuntime
from sketchkin.web.studio import Studio
from sketchkin.web.topic import Call, ErrandHandler, Topic
from sketchkin.web.views import Message
from sketchkin.web.window import Window, encoded


class _Auth(Struct):
    client: Id


class _Envelope(Struct):
    drawing: Id
    id: Id
    op: Id
    gesture: Id | None = None


class _Errand(Struct):
    errand: Id


class Sockets:
    def __init__(self, runtime: ThreadRuntime, studio: Studio, topics: Sequence[Topic]) -> None:
        self._runtime = runtime
        self._studio = studio
        self._calls: dict[str, Call] = {}
        self._edits = {op: edit for topic in topics for op, edit in topic.edits.items()}
        self._events = {name: event for topic in topics for name, event in topic.events.items()}
        self._instant = {name for topic in topics for name in topic.instant}
        self._events["edit"] = dict, self._edit
        self._events["stop"] = _Errand, lambda call, message: call.errands.stop(message.errand)
        for topic in topics:
            for name, errand in topic.errands.items():
                self._events[name] = dict, partial(_start_errand, name, *errand)
        server = runtime.socketio.server
        server.on("connect", self._connect)
        server.on("disconnect", self._disconnect)
        server.on("*", self._receive)

    def _connect(self, sid: str, environ: object, auth: object = None) -> None:
        try:
            client = codec.convert(auth, _Auth).client
        except ValidationError:
            client = new_id()
        window = Window(client, partial(self._runtime.send, sid))
        self._calls.setdefault(sid, Call(self._studio, window, Errands(window)))

    def _disconnect(self, sid: str, reason: object = None) -> None:
        if call := self._calls.pop(sid, None):
            self._runtime.offload(partial(self._part, call))

    def _part(self, call: Call) -> None:
        call.errands.stop_all()
        self._studio.leave(call.window)

    def _receive(self, event: str, sid: str, message: object = None, *_: object) -> object:
        call = self._calls[sid]
        if event in self._instant:
            return self._answer(call, event, message)
        work, baton = partial(self._answer, call, event, message), self._studio.baton
        if event == "edit":
            with baton.seized():
                answer = self._runtime.offload(work)
        else:
            answer = self._runtime.offload(baton.held()(work))
        if sid not in self._calls:  # it went while this was under way
            self._runtime.offload(partial(self._part, call))
        return answer

    def _answer(self, call: Call, event: str, message: object) -> object:
        try:
            call.window.allowance.spend()
            if event not in self._events:
                raise InputError("Sketchkin knows no such event.")
            kind, handler = self._events[event]
            valid: Any = codec.convert({} if message is None else message, kind)
            return encoded({"ok": True, **(handler(call, valid) or {})})
        except Exception as error:
            return explain(error).answer

    def _edit(self, call: Call, message: Message) -> Message:
        envelope = codec.convert(message, _Envelope)
        room = self._studio.room(envelope.drawing)
        if envelope.op in ("undo", "redo"):
            return room.reverse(call.window, envelope.id, redo=envelope.op == "redo")
        if envelope.op not in self._edits:
            raise InputError(f"Sketchkin knows no edit called {envelope.op}.")
        kind, handler = self._edits[envelope.op]
        edit: Any = codec.convert(message, kind)
        if envelope.gesture or envelope.op == "draw":
            room.learner.wait_for_pen()
        return room.edit(
            call.window, envelope.id, envelope.gesture, lambda doc: handler(call, doc, edit)
        )


def _start_errand(
    name: str, kind: type, handler: ErrandHandler[Any], call: Call, message: Message
) -> None:
    valid: Any = codec.convert(message, kind)
    call.errands.start(name, codec.convert(message, _Errand).errand, partial(handler, call, valid))
