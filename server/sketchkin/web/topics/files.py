"""Files in and out: imports, saved drawings, and exports of the page, a selection or variations."""

from pathlib import PurePosixPath
from typing import Annotated

from flask import Response, request
from msgspec import Meta

from sketchkin.editing.document import Change, Document, Parts
from sketchkin.editing.selection import Ids, Placing, copies
from sketchkin.files.exporting import export
from sketchkin.files.framing import cropped
from sketchkin.files.names import printable
from sketchkin.files.reading import read_svg
from sketchkin.files.writing.archive import zipped
from sketchkin.geometry import codec
from sketchkin.geometry.drawing import Drawing, Id, bounds
from sketchkin.store import portable
from sketchkin.web.downloads import Download, attachment
from sketchkin.web.gallery import View
from sketchkin.web.runtime import MAX_MESSAGE_BYTES
from sketchkin.web.topic import Call, Topic, current_studio, request_body
from sketchkin.web.views import Message

topic = Topic(__name__)


class Import(Placing, frozen=True):
    """Of a file that was uploaded, or of markup that is small enough to travel in the edit."""

    upload: Id | None = None
    svg: str = ""


class Export(Download):
    ids: Ids | None = None
    variation: Id | None = None
    variations: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=256)] | None = None


@topic.routes.post("/uploads")
def upload() -> Message:
    """Read a file. A saved drawing joins the list; an SVG file waits for an `import` edit."""
    data, studio = request.get_data(), current_studio()
    if portable.is_packed(data):
        saved = portable.unpacked(data)
        view = codec.encode(codec.decode(bytes(saved.view), View))
        drawing_id = studio.drawings.create(saved.content)
        studio.drawings.save_view(drawing_id, view.decode())
        return {"drawing": drawing_id}
    name = printable(PurePosixPath(request.args.get("name", "")).stem).strip()
    drawing, left_out = read_svg(data, name or Parts().name)
    key = studio.uploads.put(drawing)
    page = codec.to_builtins(drawing.page)
    return {"upload": key, "box": bounds(drawing.strokes), "page": page, "leftOut": left_out}


@topic.edit("import", Import)
def import_svg(call: Call, document: Document, edit: Import) -> Change:
    drawing = _drawing_of(call, edit)
    if edit.at or document.entries:
        return edit.placing(document, drawing.strokes)
    parts = {"page": drawing.page, "layers": drawing.layers}
    named = {"name": drawing.name} if document.parts.name == Parts().name else {}
    return document.adding(copies(drawing.strokes)) | Change(parts=parts | named)


def _drawing_of(call: Call, edit: Import) -> Drawing:
    if not edit.upload:
        drawing, left_out = read_svg(edit.svg.encode())
        if left_out:
            call.window.send("notice", {"message": " ".join(left_out)})
        return drawing
    return call.studio.uploads.get(edit.upload)


@topic.routes.post("/drawings/<drawing_id>/file")
def save(drawing_id: str) -> Response:
    drawings = current_studio().drawings
    document = drawings.load(drawing_id)
    content = portable.packed(document, drawings.view(drawing_id), MAX_MESSAGE_BYTES)
    return attachment(content, document.parts.name, portable.SUFFIX)


@topic.routes.post("/drawings/<drawing_id>/export")
def download(drawing_id: str) -> Response:
    wanted, room = request_body(Export), current_studio().room(drawing_id)
    with room.lock:
        drawing = room.document.drawing(wanted.ids)
    if wanted.variations and not wanted.preview:
        pages = [cropped(room.variation(key), drawing.name) for key in wanted.variations]
        suffix = wanted.settings.format
        files = {
            f"{n:03}.{suffix}": export(page, wanted.settings) for n, page in enumerate(pages, 1)
        }
        return attachment(zipped(files), f"{drawing.name} variations", "zip")
    if key := wanted.variations[0] if wanted.variations else wanted.variation:
        drawing = cropped(room.variation(key), f"{drawing.name} variation")
    elif wanted.ids is not None:
        drawing = cropped(drawing.visible_strokes(), drawing.name)
    return wanted.response(drawing)
