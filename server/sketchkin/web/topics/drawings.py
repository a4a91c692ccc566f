"""The list of saved drawings."""

from flask import Response
from msgspec import Struct

from sketchkin.editing.document import Change, Parts
from sketchkin.files.framing import cropped
from sketchkin.files.writing.svg import artwork_svg
from sketchkin.geometry.drawing import Drawing, Id, Name
from sketchkin.web.topic import Call, Nothing, Topic, current_studio
from sketchkin.web.views import Message

topic = Topic(__name__)

COPY_SUFFIX = " copy"
COPIED_NAME_LENGTH = 190  # leaves room for the suffix within `Name`


class Open(Struct):
    drawing: Id | None = None


class Create(Struct):
    name: Name = ""


class Chosen(Struct):
    drawing: Id


class Rename(Chosen):
    name: Name


@topic.event("open", Open)
def open_drawing(call: Call, message: Open) -> Message:
    drawings = call.studio.drawings
    drawing_id = message.drawing or drawings.newest() or drawings.create(Change())
    call.studio.open(call.window, drawing_id)
    return {"drawing": drawing_id}


@topic.event("list", Nothing)
def list_drawings(call: Call, _: Nothing) -> Message:
    return {"drawings": call.studio.drawings.summaries()}


@topic.event("create", Create)
def create(call: Call, message: Create) -> Message:
    return {"drawing": call.studio.drawings.create(Change(parts={"name": _tidy(message.name)}))}


@topic.event("rename", Rename)
def rename(call: Call, message: Rename) -> None:
    call.studio.room(message.drawing).rename(call.window, _tidy(message.name))


@topic.event("duplicate", Chosen)
def duplicate(call: Call, message: Chosen) -> Message:
    copy = call.studio.drawings.duplicate(
        message.drawing, lambda name: name[:COPIED_NAME_LENGTH] + COPY_SUFFIX
    )
    return {"drawing": copy}


@topic.event("delete", Chosen)
def delete(call: Call, message: Chosen) -> None:
    call.studio.delete(message.drawing)


@topic.routes.get("/drawings/<drawing_id>/thumbnail.svg")
def thumbnail(drawing_id: str) -> Response:
    strokes = current_studio().drawings.load(drawing_id).drawing().visible_strokes()
    picture = artwork_svg(cropped(strokes) if strokes else Drawing())
    # The page puts the drawing's revision in the address, so a changed one is fetched anew.
    kept = {"Cache-Control": "private, max-age=604800"}
    return Response(picture, mimetype="image/svg+xml", headers=kept)


def _tidy(name: str) -> str:
    return " ".join(name.split()) or Parts().name
