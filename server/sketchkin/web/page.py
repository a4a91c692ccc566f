"""The page. The address of its files changes whenever one of them does, so browsers keep them."""

import hashlib
from pathlib import Path

from flask import Flask, Response, g, render_template

from sketchkin.assets import asset_folder

KEPT_S = 365 * 24 * 3600


def add_page(app: Flask) -> None:
    folder = asset_folder("static")

    @app.get("/")
    def page() -> tuple[str, dict[str, str]]:
        g.assets = f"/assets/{_stamp(folder)}"  # macros can see `g`
        return render_template("index.html"), {"Cache-Control": "no-cache"}

    @app.get("/assets/<stamp>/<path:name>")
    def asset(stamp: str, name: str) -> Response:
        response = app.send_static_file(name)
        response.headers["Cache-Control"] = f"private, max-age={KEPT_S}, immutable"
        return response


def _stamp(folder: Path) -> str:
    changes = [(str(file), file.stat().st_mtime_ns) for file in sorted(folder.rglob("*"))]
    return hashlib.blake2b(repr(changes).encode(), digest_size=6).hexdigest()
