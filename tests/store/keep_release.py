"""Keep this release's stored data, for every later one to open.

python -m tests.store.keep_release
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import numpy as np

from tests.harness import Client, Server, flat, flower
from tests.pattern.designer import Designer
from tests.recognition.figures import CLOUD, HOUSE, by_hand, placed, plain

RELEASES = Path(__file__).parent / "releases"

RING = """<svg xmlns="http://www.w3.org/2000/svg" width="210mm" viewBox="0 0 210 297">
<path d="M150 20h40v40h-40zm10 10h20v20h-20z" fill="#0000ff80" fill-rule="evenodd"/></svg>"""


def drawing_facts(window, drawing):
    """What a window learns of a drawing, but for paint, which a later release may do better."""
    opened = window.open(drawing)
    stamps = Designer(window).shown().values()
    return {
        **{part: opened[part] for part in ("name", "page", "layers", "pattern", "view")},
        "strokes": json.loads(window.call("copy", ids=list(window.strokes))["clip"])["strokes"],
        "favourites": [{"key": f["key"], "box": f["box"]} for f in opened["favourites"]],
        "sources": [
            {name: source[name] for name in ("kind", "label", "strokes")}
            for source in window.wait("example", drawing=drawing)["sources"]
        ],
        "motifs": [{name: p[name] for name in ("id", "matrix", "locked")} for p in stamps],
    }


def lesson_facts(window):
    lessons = window.call("lessons")
    symbols = (window.call("symbol", symbol=symbol["id"]) for symbol in lessons["symbols"])
    return {
        "symbols": [
            {"name": s["name"], "turns": s["turns"], "examples": [e["box"] for e in s["examples"]]}
            for s in symbols
        ],
        "corrections": [
            {name: each[name] for name in ("id", "label", "box")} for each in lessons["corrections"]
        ],
    }


def _use_everything(window):
    window.open()
    window.call("rename", drawing=window.drawing, name="Blüte <花>")
    ids = window.sketch(flower(), style={"colour": "#aa0000", "width": 0.7, "fill": "#ffcc00"})
    keys = [item["key"] for item in window.gallery()]
    window.edit("star", key=keys[1])
    window.edit("star", key=keys[2])
    window.edit("place", key=keys[3], at=[60, 220])
    window.edit("example", source={"kind": "variation", "key": keys[4]})
    window.edit("example", source={"kind": "selection", "ids": ids}, add=True)
    window.edit("lock", ids=ids[-1:], locked=True)
    window.edit("group", ids=ids[1:3])
    window.edit("order", ids=ids[:1], to="front")
    window.edit("page", width=215.9, height=279.4)
    window.edit("layer", layer="notes", name="Notes")
    wave, pressure = flat(10 * np.arange(9) + 9j * (np.arange(9) % 2)), np.linspace(0.1, 1, 9)
    window.edit("draw", points=wave, pressure=pressure.tolist(), pixel=0.2, layer="notes")
    window.edit("import", svg=RING, layer="notes")
    window.edit("layer", layer="notes", hidden=True, locked=True)
    window.call("vary", request=1, deviation=0.7, chance=0.4, seed=5, rerolls=[1] + [0] * 15)

    colours = {"background": "#102030", "inks": {"#aa0000": "#ffffff"}}
    design = {"width": 70, "height": 60, "size": 24, "layout": "half-drop", "seed": 3}
    window.edit("pattern", pattern={"design": design, "colours": colours, "colourways": [colours]})
    designer = Designer(window)
    designer.shown()
    designer.tweak(0, "lock")
    designer.tweak(1, "move", by=[2, 1])

    examples = [plain(by_hand(HOUSE, seed)) for seed in range(3)]
    window.call("teach", symbol="house", name="House", turns=True, add=examples)
    window.call("correct", id="cloud", ink=plain(placed(CLOUD)), label="ellipse")
    window.call("correct", id="doodle", ink=plain(flower()[-1:]), label=None)


def keep(folder):
    with tempfile.TemporaryDirectory() as data:
        with Server(Path(data)) as server, closing(Client(server)) as window:
            _use_everything(window)
            window.heard.clear()
            facts = {"drawing": drawing_facts(window, window.drawing)}
            facts["lessons"] = lesson_facts(window)
            saved = server.http(f"/api/drawings/{window.drawing}/file", {}).data
        folder.mkdir()  # a release's data is never made again
        with closing(sqlite3.connect(Path(data) / "sketchkin.db", isolation_level=None)) as sql:
            sql.execute("DELETE FROM learned")  # only a cache, and most of the bytes
            sql.execute("VACUUM INTO ?", [str(folder / "sketchkin.db")])
    (folder / "drawing.sketchkin").write_bytes(saved)
    (folder / "facts.json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    keep(RELEASES / version("sketchkin"))
