"""Generated bad messages and damaged files. In full: `python -m benchmarks.endurance nonsense`.

Messages are made from the handlers' own types, so a new event or route is tried without a word
here. Most are nearly right, since those get furthest in.
"""

import gzip
import io
import json
import math
import random
import re
import sys
import time
from collections import Counter
from contextlib import closing
from typing import NamedTuple

import msgspec
from flask import Flask
from msgspec import inspect as types
from PIL import Image, ImageDraw

from sketchkin.assets import asset_folder
from sketchkin.geometry.path import Path
from sketchkin.web.topics import TOPICS
from tests.harness import Client, flat, flower

FAULT = "hit a fault"
MESSAGES_A_DRAWING = 40
SPOIL_CHANCE = 0.4
EXTREME_CHANCE = 0.15
JUNK = (
    *(None, True, -1, 0, 0.5, 2**64, 1e308, -1e-320, math.nan, math.inf),
    *("", "0", "\0", "\ud800", "<script>", "../..", "x" * 5000),
    *([], [[]], [None], [math.nan] * 4, {}, {"kind": {}}),
)
NUMERALS = b"0", b"-1", b"1e308", b"1e-308", b"NaN", b"99999999999999999999", b"", b"1e5", b"."


class Miss(NamedTuple):
    """An input that was met with a fault, or took too long."""

    target: str
    what: str
    sent: object


class Inventor:
    """Values of a type, among them its extremes and the names of things that exist."""

    def __init__(self, chance):
        self.chance = chance
        self.known = {}

    def message(self, kind):
        message = self.value(types.type_info(kind), "")
        return self.spoiled(message) if self.chance.random() < SPOIL_CHANCE else message

    def spoiled(self, value):
        if not (isinstance(value, dict | list) and value) or self.chance.random() < 0.15:
            return self.chance.choice(JUNK)
        copy = value.copy()
        key = self.chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        if self.chance.random() < 0.2:
            del copy[key]
        else:
            copy[key] = self.spoiled(copy[key])
        return copy

    def value(self, kind, name):
        pick = self.chance.choice
        match kind:
            case types.Metadata():
                return self.value(kind.type, name)
            case types.StructType():
                return self._struct(kind)
            case types.UnionType():
                return self.value(pick(kind.types), name)
            case types.LiteralType():
                return pick(kind.values)
            case types.IntType() | types.FloatType():
                return self._number(kind)
            case types.StrType():
                return self._text(kind, name)
            case types.TupleType():
                return [self.value(item, name) for item in kind.item_types]
            case types.CollectionType():
                return self._list(kind, name)
            case types.CustomType() if kind.cls is Path:
                return {"nodes": [self.chance.uniform(0, 99) for _ in range(6 * pick([1, 2, 5]))]}
        return pick([True, False]) if isinstance(kind, types.BoolType) else None

    def _struct(self, kind):
        fields = (f for f in kind.fields if f.required or self.chance.random() < 0.5)
        tag = {kind.tag_field: kind.tag} if kind.tag else {}
        return tag | {f.encode_name: self.value(f.type, f.encode_name) for f in fields}

    def _number(self, kind):
        low = next(b for b in (kind.ge, kind.gt, -1e18) if b is not None)
        high = next(b for b in (kind.le, kind.lt, 1e18) if b is not None)
        if self.chance.random() < EXTREME_CHANCE:
            number = self.chance.choice([low, high, 0, 1e-9, low + 1e-4])
        else:
            number = self.chance.uniform(max(low, 0), min(high, self.chance.choice([1, 5, 200])))
        return int(number) if isinstance(kind, types.IntType) else number

    def _text(self, kind, name):
        if "#" in (kind.pattern or ""):
            return self.chance.choice(["#ff0000", "#00000000", "#12345678"])
        known = self.known.get(name) or ["a", "b", "c"]
        text = self.chance.choice(known)
        return damaged(text.encode(), self.chance).decode(errors="replace") if "{" in text else text

    def _list(self, kind, name):
        count = self.chance.choice([0, 1, 2, 2, 4, 6, 12])
        count = min(max(count, kind.min_length or 0), kind.max_length or count)
        items = [self.value(kind.item_type, name) for _ in range(count)]
        return items[:2] * (count // 2) if self.chance.random() < 0.1 else items

    def note(self, answer):
        """Remember the texts in an answer by their field, for later messages to use."""
        for name, value in answer.items() if isinstance(answer, dict) else ():
            for item in value[:8] if isinstance(value, list) else [value]:
                if isinstance(item, str):
                    self.known[name] = [*self.known.get(name, [])[-7:], item]
                self.note(item)


def damaged(data, chance):
    """The file cut short, overwritten in places, shuffled, given other numbers, or left whole."""
    data = bytearray(data)
    for _ in range(chance.choice([0, 1, 1, 1, 2, 8])):
        at = int(len(data) * chance.random() ** chance.choice([1, 4]))  # headers matter most
        size = chance.choice([1, 2, 4, 40])
        numeral = re.compile(rb"[\d.]+").search(data, at)
        match chance.randrange(7):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + size]
            case 2:
                data[at : at + size] = chance.choice([chance.randbytes(size), b"\xff" * size])
            case 3:
                data[at:at] = data[at : at + size] * chance.choice([1, 50])
            case _ if numeral:
                data[numeral.start() : numeral.end()] = chance.choice(NUMERALS)
    return bytes(data)


def sound_files():
    drawings = [path.read_bytes() for path in sorted(asset_folder("static").glob("samples/*.svg"))]
    files = [*drawings, gzip.compress(drawings[0], mtime=0), drawings[1].decode().encode("utf-16")]
    picture = Image.new("RGB", (200, 220), "white")
    for line in flower():
        ImageDraw.Draw(picture).line(flat(line), "black", 2)
    for form in ("PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP", "PDF"):
        picture.save(buffer := io.BytesIO(), form)
        files.append(buffer.getvalue())
    return files


class Nonsense:
    def __init__(self, server, seed, too_slow_s):
        self.outcomes = Counter()
        self.misses = []
        self.slowest = 0.0, ""
        self._server = server
        self._too_slow_s = too_slow_s
        self._chance = random.Random(seed)
        self._inventor = Inventor(self._chance)
        self._files = sound_files()
        self._targets = [
            (send, name, kind)
            for topic in TOPICS
            for send, table in (
                (self._event, topic.events),
                (self._edit, topic.edits),
                (self._errand, topic.errands),
                (self._request, routes_of(topic)),
            )
            for name, (kind, *_) in table.items()
        ]
        self._targets += [(self._edit, op, msgspec.Struct) for op in ("undo", "redo")]
        self._targets += [t for t in self._targets if t[0] == self._request] * 3
        self.targets = len(self._targets)

    def send(self, count):
        """Every target in turn, in a shuffled order."""
        order = []
        while len(order) < count:
            order += self._chance.sample(self._targets, len(self._targets))
        for first in range(0, count, MESSAGES_A_DRAWING):
            with closing(Client(self._server)) as self._window:
                self._prepare()
                for send, name, kind in order[first : min(first + MESSAGES_A_DRAWING, count)]:
                    self._try(send, name, kind)

    def _prepare(self):
        window = self._window
        window.open()
        ids = window.sketch(flower())
        keys = [item["key"] for item in window.gallery()[:3]]
        # Pinned, so that the worker is not kept learning each heap that the edits make.
        window.edit("example", source={"kind": "variation", "key": keys[0]})
        spare = window.call("create")["drawing"]
        self._inventor.known |= {"ids": ids, "id": [*ids[:2], spare], "drawing": [spare]}
        self._inventor.known |= dict.fromkeys(("key", "keys", "variation", "variations"), keys)
        self._inventor.known |= {"layer": ["layer-1", "a"]}
        self._inventor.note(window.call("copy", ids=ids))

    def _try(self, send, name, kind):
        began = time.monotonic()
        sent, answer = send(name, kind)
        took = time.monotonic() - began
        self.slowest = max(self.slowest, (took, name))
        self.outcomes["refused" if "error" in answer else "accepted"] += 1
        if FAULT in answer.get("error", ""):
            self.misses.append(Miss(name, answer["error"], sent))
        if took > self._too_slow_s:
            self.misses.append(Miss(name, f"took {took:.0f} s", sent))
        self._inventor.note({key: value for key, value in answer.items() if key != "drawing"})
        self._window.heard.clear()

    def _event(self, name, kind):
        message = self._inventor.message(kind)
        answer = self._window.ask(name, message)
        if name == "open":
            self._window.open(self._window.drawing)
        return message, answer

    def _edit(self, op, kind):
        message = self._inventor.message(kind)
        if isinstance(message, dict):
            message = message | self._window.edit_message(op)
        return message, self._window.ask("edit", message)

    def _errand(self, name, kind):
        message = self._inventor.message(kind)
        if isinstance(message, dict):
            message = message | {"errand": "this"}
        answer = self._window.ask(name, message)
        return message, self._window.wait("finished", errand="this") if answer["ok"] else answer

    def _request(self, route, kinds):
        method, rule = route.split()
        path = re.sub("<(?:.*:)?(.*?)>", self._argument, rule)
        body = None
        if method != "GET" and kinds and self._chance.random() < 0.9:
            body = json.dumps(self._inventor.message(self._chance.choice(kinds))).encode()
        elif method != "GET":
            body = damaged(self._chance.choice(self._files), self._chance)
            self.outcomes["of them files"] += 1
        response = self._server.http(path, body, method)
        is_json = response.headers.get_content_type() == "application/json"
        return (path, body), json.loads(response.data) if is_json else {}

    def _argument(self, match):
        if match[1] == "drawing_id":
            return self._window.drawing
        return self._chance.choice(self._inventor.known.get(match[1], ["0", "1", "a"]))


def routes_of(topic):
    """Each route, with the kinds of message that its function names."""
    app = Flask(__name__, static_folder=None)
    app.register_blueprint(topic.routes)
    routes = {}
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        named = (vars(sys.modules[view.__module__]).get(n) for n in view.__code__.co_names)
        kinds = [k for k in named if isinstance(k, type) and issubclass(k, msgspec.Struct)]
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            routes[f"{method} {rule.rule}"] = (kinds,)
    return routes
