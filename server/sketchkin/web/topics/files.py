"""Importing SVG, and downloading the page, a selection or variations."""

from io import BytesIO
from typing import Annotated

from flask import Response, send_file
from msgspec import Meta, Struct

from sketchkin.editing.document import Change, Document
from sketchkin.editing.selection import Ids, Placing
from sketchkin.errors import InputError
from sketchkin.files.framing import cropped
from sketchkin.files.names import printable
from sketchkin.files.reading import read_svg
from sketchkin.files.writing.archive import zipped
from sketchkin.files.writing.svg import artwork_svg
from sketchkin.geometry.drawing import Id
from sketchkin.web.topic import Call, Topic, current_studio, request_body

topic = Topic(__name__)


class Import(Placing, frozen=True):
    svg: str


class Export(Struct):
    ids: Ids | None = None
    variation: Id | None = None
    variations: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=256)] | None = None


@topic.edit("import", Import)
def import_svg(call: Call, document: Document, edit: Import) -> Change:
    drawing, left_out = read_svg(edit.svg.encode())
    if left_out:
        call.window.send("notice", {"message": " ".join(left_out)})
    return edit.placing(document, drawing.visible_strokes())


@topic.routes.post("/drawings/<drawing_id>/export")
def export(drawing_id: str) -> Response:
    wanted, room = request_body(Export), current_studio().room(drawing_id)
    with room.lock:
        drawing = room.document.drawing(wanted.ids)
    name = drawing.name
    if wanted.variations:
        pages = (cropped(room.variation(key), name) for key in wanted.variations)
        files = {f"{number:03}.svg": artwork_svg(page) for number, page in enumerate(pages, 1)}
        return _download(zipped(files), f"{name} variations.zip")
    if wanted.variation:
        page = cropped(room.variation(wanted.variation), name)
        return _download(artwork_svg(page), f"{name} variation.svg")
    if wanted.ids is not None:
        drawing = cropped(drawing.visible_strokes(), name)
    if not drawing.visible_strokes():
        raise InputError("There is nothing to export. Draw something first.")
    return _download(artwork_svg(drawing), f"{name}.svg")


def _download(content: bytes, name: str) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=printable(name))
