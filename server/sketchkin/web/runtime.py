"""How the app meets the network: on eventlet's event loop, or on a thread for each connection.

Nothing is monkey-patched, and no other module knows the difference. Handlers run on ordinary
threads, where they may block and take ordinary locks, and any thread may `send`.
"""

import contextlib
import json
import logging
import os
import socket
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec
import numpy as np
from flask import Flask
from flask_socketio import SocketIO
from werkzeug.serving import make_server

MAX_MESSAGE_BYTES = 32_000_000
HANDLER_THREADS = 64  # so that windows on slow handlers leave threads for the rest
SWITCH_S = 0.0005  # Python's default lets a busy thread hold up each socket write for 5 ms

# Messages go out already encoded, as `Raw`. The standard parser reads them in, since it lets NaN
# through to validation, which can answer; a parse error would drop the message in silence.
_JSON = SimpleNamespace(dumps=lambda v, **_: msgspec.json.encode(v).decode(), loads=json.loads)


class ThreadRuntime:
    mode = "threading"

    def __init__(self, app: Flask) -> None:
        sys.setswitchinterval(SWITCH_S)
        self.app = app
        self.socketio = SocketIO(
            app,
            async_mode=self.mode,
            async_handlers=False,  # or a window's events would overtake each other
            max_http_buffer_size=MAX_MESSAGE_BYTES,
            cors_allowed_origins=[],  # `Guard` checks them, for pages and sockets alike
            json=_JSON,
        )

    def offload[T](self, work: Callable[[], T]) -> T:
        """Run a handler. All that it sends goes out before its answer."""
        return work()

    def send(self, sid: str, event: str, message: msgspec.Raw) -> None:
        self.socketio.server.emit(event, message, to=sid)

    def serve(self, listener: socket.socket) -> None:
        logging.getLogger("werkzeug").setLevel(logging.WARNING)
        host, port = listener.getsockname()[:2]
        make_server(host, port, self.app, threaded=True, fd=listener.fileno()).serve_forever()


class EventletRuntime(ThreadRuntime):
    mode = "eventlet"

    def __init__(self, app: Flask) -> None:
        os.environ["EVENTLET_NO_GREENDNS"] = "yes"  # a tenth of a second, for lookups never made
        with warnings.catch_warnings(action="ignore"):  # it says that it is in maintenance only
            from eventlet import tpool, websocket
        websocket.RFC6455WebSocket._apply_mask = staticmethod(_apply_mask)
        super().__init__(app)
        tpool.set_num_threads(HANDLER_THREADS)
        self._execute = tpool.execute
        # Emitting from another thread would hang the loop, so the loop is woken to do it.
        self._outbox: deque[tuple[str, str, msgspec.Raw]] = deque()
        self._bell, self._ear = socket.socketpair()
        self._bell.setblocking(False)

    def offload[T](self, work: Callable[[], T]) -> T:
        result: T = self._execute(work)
        self._flush()
        return result

    def send(self, sid: str, event: str, message: msgspec.Raw) -> None:
        self._outbox.append((sid, event, message))
        with contextlib.suppress(BlockingIOError):  # it is ringing already
            self._bell.send(b"!")

    def serve(self, listener: socket.socket) -> None:
        from eventlet import greenio, spawn, wsgi

        spawn(self._deliver, greenio.GreenSocket(self._ear))
        app = _uncompressed(self.app)
        wsgi.server(
            greenio.GreenSocket(listener), app, log=logging.getLogger(__name__), debug=False
        )

    def _deliver(self, ear: socket.socket) -> None:
        while ear.recv(4096):
            self._flush()

    def _flush(self) -> None:
        while self._outbox:
            super().send(*self._outbox.popleft())


RUNTIMES = {runtime.mode: runtime for runtime in (EventletRuntime, ThreadRuntime)}


def _apply_mask(data: bytes, mask: Iterable[int], length: int = 0, offset: int = 0) -> bytes:
    """Eventlet unmasks a byte at a time, which stops the loop for seconds on a large paste."""
    key = np.tile(np.roll(np.array(mask, np.uint8), -offset), len(data) // 4 + 1)
    return (np.frombuffer(data, np.uint8) ^ key[: len(data)]).tobytes()


def _uncompressed(app: WSGIApplication) -> WSGIApplication:
    """Deflating a gallery on the loop takes longer than sending it to this machine does."""

    def call(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REMOTE_ADDR"] in ("127.0.0.1", "::1"):
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return app(environ, start_response)

    return call
