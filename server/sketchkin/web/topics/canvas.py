"""Live ink, and the edits that need nothing but the document."""

from msgspec.structs import asdict

from sketchkin.editing import layout, pen, selection
from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.drawing import FIRST_LAYER, Id, Style
from sketchkin.web.runtime import MAX_MESSAGE_BYTES
from sketchkin.web.topic import Call, Topic
from sketchkin.web.views import Message
from sketchkin.web.window import encoded

topic = Topic(__name__)

PASTE_ENVELOPE_BYTES = 1000  # a clip must fit in the message that pastes it

EDITS: dict[str, type] = {
    "draw": pen.Draw,
    "erase": pen.Erase,
    "remove": selection.Remove,
    "transform": selection.Transform,
    "restyle": selection.Restyle,
    "group": selection.Group,
    "ungroup": selection.Ungroup,
    "order": selection.Order,
    "lock": selection.Lock,
    "paste": selection.Paste,
    "toLayer": selection.ToLayer,
    "layer": layout.SetLayer,
    "removeLayer": layout.RemoveLayer,
    "page": layout.SetPage,
}
topic.edits = {
    op: (kind, lambda _, document, edit: edit.apply(document)) for op, kind in EDITS.items()
}


class Ink(pen.Trail, frozen=True):
    id: Id
    style: Style = Style()
    layer: Id = FIRST_LAYER
    end: bool = False


@topic.event("ink", Ink, instant=True)
def relay_ink(call: Call, ink: Ink) -> None:
    call.room.learner.wait_for_pen()
    call.room.tell("ink", {**asdict(ink), "client": call.window.client}, but=call.window)


@topic.event("copy", selection.Selection)
def copy(call: Call, chosen: selection.Selection) -> Message:
    with call.room.lock:
        strokes = call.room.document.drawing(chosen.ids).strokes
    clip = codec.encode(selection.Clip(strokes)).decode()
    if len(encoded(clip)) > MAX_MESSAGE_BYTES - PASTE_ENVELOPE_BYTES:
        raise InputError("That is too much to copy at once. Copy a part, or duplicate the drawing.")
    return {"clip": clip}
