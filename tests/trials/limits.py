"""The stated limits, met and passed. In full: `python -m benchmarks.endurance limits`.

A trial is given a window on a new drawing and a size. It prepares, and returns the request to time.
"""

import gzip
import io
import json
import zipfile
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from sketchkin.editing import document, layout, pen
from sketchkin.files.reading import markup, scene
from sketchkin.files.writing import png
from sketchkin.pattern.design import MAX_MOTIFS
from sketchkin.scan import picture
from sketchkin.store import portable
from sketchkin.variation import example
from sketchkin.web.allowance import BURST
from sketchkin.web.runtime import MAX_MESSAGE_BYTES
from sketchkin.web.topics.recognition import MAX_TIDY
from tests.harness import flat, flower

STILL = [1, 0, 0, 1, 0, 0]


class Limit(NamedTuple):
    name: str
    size: int
    trial: Callable
    said: str  # in the refusal
    past: float = 1.0  # times the size, and one more, where the size cannot be hit exactly

    @property
    def too_large(self):
        return int(self.size * self.past) + 1


def _editing(window, op, **fields):
    return lambda: window.ask("edit", window.edit_message(op, **fields))


def _posting(window, path, body):
    def post():
        response = window.server.http(path, body)
        return json.loads(response.data) if response.data.startswith(b"{") else {}

    return post


def _clip(strokes, anchors=2):
    """Short waves in rows, with so many anchors each."""
    along = np.linspace(0, 1, anchors)
    wave = along + 0.3j * np.sin(along * min(anchors, 600))
    lines = ((wave + complex(i % 300, i // 300) * 2).round(4) for i in range(strokes))
    nodes = (flat(np.stack([line, 0 * line, 0 * line], axis=1).ravel()) for line in lines)
    marks = [{"paths": [{"nodes": each}]} for each in nodes]
    return json.dumps({"type": "sketchkin-strokes-1", "strokes": marks}, separators=",:")


def _svg(content):
    return f'<svg xmlns="http://www.w3.org/2000/svg" stroke="red">{content}</svg>'.encode()


def _learning(window, clip):
    def learn():
        window.edit("paste", clip=clip)
        while (status := window.wait("learning"))["state"] not in ("ready", "failed"):
            pass
        return {"error": status["message"]} if "message" in status else window.gallery()[0]

    return learn


def long_stroke(window, samples):
    turns = np.arange(samples) / 100
    line = (20 + turns / 20) * np.exp(1j * turns)
    return _editing(window, "draw", points=flat(line.round(2)), pixel=0.2)


def strokes(window, count):
    return _editing(window, "paste", clip=_clip(count))


def points(window, count):
    (first,) = window.edit("paste", clip=_clip(1, -(-count // 30)))
    return _editing(window, "reflect", stroke=first, matrices=[STILL] * 29)


def layers(window, count):
    for number in range(2, count):
        window.emit("edit", **window.edit_message("layer", layer=str(number)))
    window.call("list")
    return _editing(window, "layer", layer="last")


def example_strokes(window, count):
    return _learning(window, _clip(count))


def example_points(window, count):
    return _learning(window, _clip(1, count))


def upload(window, size):
    drawing = _svg('<path d="M0 0H9"/>')
    return _posting(window, "/api/uploads", drawing.ljust(size))


def unpacked_svg(window, size):
    drawing = _svg('<path d="M0 0H9"/>')
    return _posting(window, "/api/uploads", gzip.compress(drawing.ljust(size), 1))


def svg_elements(window, count):
    return _posting(window, "/api/uploads", _svg('<path d="M0 0H9"/>' + "<g/>" * (count - 2)))


def svg_segments(window, count):
    lines = "".join(f'<path d="M0 {i}{"h1v1" * (count // 200)}"/>' for i in range(100))
    return _posting(window, "/api/uploads", _svg(lines))


def unpacked_drawing(window, size):
    saved = window.server.http(f"/api/drawings/{window.drawing}/file", {}).data
    text, padded = zipfile.ZipFile(io.BytesIO(saved)).read(portable.MEMBER), io.BytesIO()
    with zipfile.ZipFile(padded, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(portable.MEMBER, text.ljust(size))
    return _posting(window, "/api/uploads", padded.getvalue())


def picture_pixels(window, count):
    sheet, file = Image.new("1", (8000, -(-count // 8000)), 1), io.BytesIO()
    for line in flower():
        ImageDraw.Draw(sheet).line(flat(30 * line), 0, 20)
    sheet.save(file, "PNG")
    post = _posting(window, "/api/scans", file.getvalue())

    def split():
        answer = post()
        if "error" in answer:
            return answer
        return window.errand("split", **answer, page=0, sensitivity=50)

    return split


def png_pixels(window, count):
    window.draw(flower()[0])
    window.edit("page", width=1000, height=count / 10_000 / 10)
    settings = {"format": "png", "dpi": 254}
    return _posting(window, f"/api/drawings/{window.drawing}/export", {"settings": settings})


def motifs(window, count):
    window.sketch(flower())
    window.gallery()
    side = 10.1 * count**0.5  # a little under the pitch
    design = {"area": "sheet", "layout": "grid", "size": 10, "width": side, "height": side}
    window.edit("pattern", pattern={"design": design})
    return lambda: window.errand("arrange", fresh=True)


def tidy(window, count):
    ids = window.edit("paste", clip=_clip(count))
    return lambda: window.errand("tidy", ids=ids)


def flood(window, count):
    def send():
        for _ in range(count):
            window.send('421["vary",{}]')
        answers = [window.answer() for _ in range(count)]
        return next((answer for answer in answers if "error" in answer), {})

    return send


LIMITS = [
    Limit("points in one stroke", pen.MAX_SAMPLES, long_stroke, "200,000 points"),
    Limit("strokes in a drawing", document.MAX_STROKES, strokes, "100,000 strokes"),
    Limit("points in a drawing", document.MAX_POINTS, points, "3,000,000 points"),
    Limit("layers", layout.MAX_LAYERS, layers, "200 layers"),
    Limit("strokes in an example", example.MAX_PATHS, example_strokes, "limit is 1,000"),
    Limit("points in an example", example.MAX_ANCHORS, example_points, "limit is 100,000"),
    Limit("bytes uploaded", MAX_MESSAGE_BYTES, upload, "32 MB"),
    Limit("bytes of SVG, unpacked", markup.MAX_BYTES, unpacked_svg, "50 MB"),
    Limit("SVG elements", scene.MAX_ELEMENTS, svg_elements, "250,000", past=1.01),
    Limit("SVG segments", scene.MAX_SEGMENTS - 200, svg_segments, "3,000,000", past=1.01),
    Limit("bytes of a saved drawing", portable.MAX_JSON_BYTES, unpacked_drawing, "200 MB"),
    Limit("pixels of a picture", picture.MAX_PIXELS, picture_pixels, "80"),
    Limit("pixels of a PNG export", png.MAX_PIXELS, png_pixels, "150", past=1.01),
    Limit("motifs in a pattern", MAX_MOTIFS, motifs, "10,000", past=4),
    Limit("strokes tidied at once", MAX_TIDY, tidy, "2,000 strokes"),
    Limit("messages in a burst", BURST - 10, flood, "1,000 messages a second", past=4),
]
