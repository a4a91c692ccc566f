"""The real app in a process of its own, and a client that talks to it as a window does."""

import json
import select
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import numpy as np
import psutil
import websocket

PATIENCE_S = 60  # only a failing test waits this long


class Server:
    """`sketchkin serve` on a free port, which it keeps when it is started again."""

    def __init__(self, data, *options, command=(sys.executable, "-m", "sketchkin")):
        self.data = data
        self.port = 0
        self._command = [*command, "serve", "--no-browser", "--data", str(data), *options]

    def start(self):
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        with self.process.stdout as out:
            self.link = out.readline().strip()
        assert self.link, "the server did not start"
        self.port = urlsplit(self.link).port
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_S)

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()

    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def processes(self):
        return psutil.Process(self.process.pid), *self.workers()

    def megabytes(self):
        """The resident memory of the server and its worker, counting what they share twice."""
        return sum(process.memory_info().rss for process in self.processes()) / 1e6

    def http(self, path, body=None, method=None, **headers):
        """GET, or POST with a body. The response has been read into its `data`."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        content = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method or ("GET" if body is None else "POST"), path, content, headers)
        response = connection.getresponse()
        response.data = response.read()
        connection.close()
        return response


class Client:
    """Socket.IO on one thread, so that a test sees events in the order they were sent."""

    def __init__(self, server, client=None, **options):
        self.server = server
        self.client = client or uuid.uuid4().hex
        self.heard = []  # (event, message) pairs that no `wait` has taken yet
        self.strokes = {}  # kept up to date as a page keeps them
        self.state = {}
        self._calls = 0
        url = server.url.replace("http", "ws") + "/socket.io/?EIO=4&transport=websocket"
        self._socket = websocket.create_connection(
            url, PATIENCE_S, skip_utf8_validation=True, **options
        )
        self._socket.recv()
        self._socket.send("40" + json.dumps({"client": self.client}))
        self._socket.recv()

    def close(self):
        self._socket.shutdown()

    def emit(self, event, **message):
        self.send("42" + json.dumps([event, message]))

    def send(self, packet):
        self._socket.send(packet)

    def ask(self, event, message):
        """The answer, whatever it is."""
        self._calls += 1
        self._socket.send(f"42{self._calls}" + json.dumps([event, message]))
        return self.answer()

    def answer(self):
        while (answer := self._receive()) is None:
            pass
        return answer

    def call(self, event, **message):
        answer = self.ask(event, message)
        assert answer["ok"], answer
        return answer

    def wait(self, event, **fields):
        """The first unread event of this name with these fields."""
        deadline, seen = time.monotonic() + PATIENCE_S, 0
        while time.monotonic() < deadline:
            for i, (name, message) in enumerate(self.heard[seen:], seen):
                if name == event and fields.items() <= message.items():
                    return self.heard.pop(i)[1]
            seen = len(self.heard)
            self._receive()
        raise TimeoutError(f"no {event} with {fields}")

    def errand(self, event, **message):
        """The `finished` message of some long work, whatever it says."""
        errand = uuid.uuid4().hex
        self.call(event, errand=errand, **message)
        return self.wait("finished", errand=errand)

    def open(self, drawing=None):
        """Open a drawing; by default a new one."""
        self.drawing = drawing or self.call("create")["drawing"]
        self.call("open", drawing=self.drawing)
        return self.wait("opened")

    def edit_message(self, op, **fields):
        return {"drawing": self.drawing, "id": uuid.uuid4().hex, "op": op, **fields}

    def edit(self, op, **fields):
        return self.call("edit", **self.edit_message(op, **fields))["ids"]

    def draw(self, line, **fields):
        """Draw complex points, and give the stroke's id."""
        return self.edit("draw", points=flat(line), pixel=0.2, **fields)[0]

    def sketch(self, lines, **fields):
        """Draw with no wait for answers, so that the pen does not rest part way. Gives the ids."""
        edits = [self.edit_message("draw", points=flat(p), pixel=0.2, **fields) for p in lines]
        for edit in edits:
            self.emit("edit", **edit)
        return [edit["id"] for edit in edits]

    def gallery(self, request=0):
        """The next whole answer to a request, by slot."""
        items = {}
        while True:
            message = self.wait("variations", request=request)
            items |= {item["slot"]: item for item in message["items"]}
            if message["done"]:
                return [items[slot] for slot in sorted(items)]

    def listen(self, seconds):
        """Give each event as it comes, for so long."""
        deadline = time.monotonic() + seconds
        while True:
            while self.heard:
                yield self.heard.pop(0)
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([self._socket.sock], [], [], left)[0]:
                return
            self._receive()

    def _receive(self):
        packet = self._socket.recv()
        if not packet:
            raise ConnectionError("the server closed the socket")
        if packet == "2":
            self._socket.send("3")
            return None
        content = json.loads(packet[packet.index("[") :])
        if packet.startswith("43"):
            return content[0]
        event, message = content
        self.heard.append((event, message))
        if event in ("opened", "change"):
            kept = {} if event == "opened" else self.strokes
            put = {stroke["id"]: stroke for stroke in message.get("strokes", message.get("put"))}
            gone = set(message.get("remove", ()))
            self.strokes = {key: stroke for key, stroke in kept.items() if key not in gone} | put
            self.state |= message
        return None


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(*command, **options):
    """A program that is stopped, and waited for, afterwards."""
    with subprocess.Popen([*map(str, command)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def refusal(*arguments):
    """The one plain line that a command fails with."""
    command = [sys.executable, "-m", "sketchkin", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1), result
    return result.stderr


def flat(line):
    return np.stack([np.real(line), np.imag(line)], axis=1).ravel().tolist()


def flower(petals=5, centre=100 + 100j):
    """Pen lines for a ring of petals around a disc, on a stem."""
    t = np.linspace(0, 2 * np.pi, 60)
    petal = 22 - 14 * np.cos(t) + 6j * np.sin(t)
    turns = np.exp(2j * np.pi * (np.arange(petals) + 0.1) / petals)
    stem = 8j + 10j * t + 4 * np.sin(t / 2)
    return [centre + line for line in (8 * np.exp(1j * t), *(petal * k for k in turns), stem)]
