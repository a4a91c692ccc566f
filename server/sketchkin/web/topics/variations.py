"""The example, the gallery, and what can be done with a variation."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from sketchkin.editing import steering
from sketchkin.editing.document import (
    Change,
    CopiedSource,
    Document,
    PageSource,
    SelectionSource,
    Source,
)
from sketchkin.editing.selection import Placing
from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.drawing import Id, Stroke, new_id
from sketchkin.web.gallery import Count, View
from sketchkin.web.topic import Call, Nothing, Topic
from sketchkin.web.views import LARGE_DETAIL, Message, pictures

topic = Topic(__name__)


class Vary(View, frozen=True):
    request: Count = 0


class Keyed(Struct, frozen=True):
    key: Id


class Place(Placing, frozen=True):
    key: Id


class VariationSource(Keyed, frozen=True, tag="variation", tag_field="kind"):
    pass


class DrawingSource(Struct, frozen=True, tag="drawing", tag_field="kind"):
    id: Id


class UseSource(Struct):
    source: PageSource | SelectionSource | VariationSource | DrawingSource
    add: bool = False


class DropSource(Struct):
    index: int


@topic.event("vary", Vary, instant=True)
def vary(call: Call, message: Vary) -> None:
    call.room.vary(call.window, codec.convert(asdict(message), View), message.request)


@topic.event("variation", Keyed)
def enlarge(call: Call, message: Keyed) -> Message:
    return pictures([call.room.variation(message.key)], LARGE_DETAIL)[0]


@topic.event("cancel", Nothing)
def cancel(call: Call, _: Nothing) -> None:
    call.room.learner.cancel()


@topic.event("learn", Nothing)
def learn(call: Call, _: Nothing) -> None:
    call.room.learner.restart()


@topic.edit("place", Place)
def place(call: Call, document: Document, edit: Place) -> Change:
    """As one group, so that it can be picked up again in one piece."""
    strokes = _variation(call, document, edit.key)
    group = (new_id(),) if len(strokes) > 1 else ()
    return edit.placing(document, [replace(s, groups=(*group, *s.groups)) for s in strokes])


@topic.edit("star", Keyed)
def star(call: Call, document: Document, edit: Keyed) -> Change:
    return steering.star(document, edit.key, _variation(call, document, edit.key))


@topic.edit("unstar", Keyed)
def unstar(_: Call, document: Document, edit: Keyed) -> Change:
    return steering.unstar(document, edit.key)


@topic.edit("example", UseSource)
def use_source(call: Call, document: Document, edit: UseSource) -> Change:
    source: Source
    match edit.source:
        case VariationSource(key):
            source = CopiedSource("Variation", _variation(call, document, key))
        case DrawingSource(drawing_id):
            other = call.studio.drawings.load(drawing_id)
            source = CopiedSource(other.parts.name, steering.own_ink(other))
            if not source.strokes:
                raise InputError(f"Nothing is drawn in “{source.label}”.")
        case SelectionSource(ids) if not document.stacked(ids):
            raise InputError("Select some strokes first.")
        case _:
            source = edit.source
    return steering.use_source(document, source, edit.add)


@topic.edit("dropSource", DropSource)
def drop_source(_: Call, document: Document, edit: DropSource) -> Change:
    return steering.drop_source(document, edit.index)


def _variation(call: Call, document: Document, key: str) -> tuple[Stroke, ...]:
    """Rounded as it will be stored, so that it is the same example after a restart."""
    strokes = call.studio.room(document.id).variation(key)
    return codec.decode(codec.encode(strokes), tuple[Stroke, ...])
