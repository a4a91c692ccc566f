"""Starting from paper: upload a picture, split it, preview its ink, and place what is traced."""

from base64 import b64encode
from typing import TYPE_CHECKING, Annotated

from flask import request
from msgspec import Meta, Struct
from msgspec.structs import replace

from sketchkin.editing.document import Change, Document, SelectionSource
from sketchkin.editing.selection import Placing
from sketchkin.errors import InputError
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.drawing import Id, Stroke, new_id
from sketchkin.jobs.queue import Progress
from sketchkin.variation.example import MAX_DRAWINGS, Example
from sketchkin.web.topic import Call, Topic, current_studio
from sketchkin.web.views import LARGE_DETAIL, Message, pictures

if TYPE_CHECKING:
    from sketchkin.scan.opened import OpenedScan

topic = Topic(__name__)

MAX_BOXES = 500
Index = Annotated[int, Meta(ge=0, le=100_000)]
Sensitivity = Annotated[int, Meta(ge=0, le=100)]


class Look(Struct, frozen=True, rename="camel", kw_only=True):
    scan: Id
    page: Index
    sensitivity: Sensitivity

    def opened(self, call: Call) -> OpenedScan:
        return call.studio.opened_scan(call.studio.scans.get(self.scan))


class Region(Struct, frozen=True):
    box: tuple[Index, Index, Index, Index]
    figures: Annotated[tuple[Index, ...], Meta(max_length=MAX_BOXES)] = ()


class Trace(Look, frozen=True):
    split_at: Sensitivity  # the sensitivity of the split that `figures` refer to
    regions: Annotated[tuple[Region, ...], Meta(min_length=1, max_length=MAX_BOXES)]

    def drawings(self, call: Call, progress: Progress) -> list[list[Stroke]]:
        opened, drawings = self.opened(call), []
        for done, region in enumerate(self.regions):
            progress(done / len(self.regions))
            what = self.page, self.split_at, region.box, region.figures, self.sensitivity
            drawings.append(opened.trace(*what))
        return list(filter(None, drawings))


class PlaceTrace(Placing, frozen=True):
    trace: Trace
    scale: Annotated[float, Meta(ge=1e-3, le=1e3)] = 1.0
    vary: bool = False


@topic.routes.post("/scans")
def upload() -> Message:
    return {"scan": current_studio().scans.put(request.get_data())}


@topic.errand("split", Look)
def split(call: Call, look: Look, progress: Progress) -> Message:
    opened = look.opened(call)
    progress(0.2)
    picture = opened.sheet(look.page).picture
    progress(0.7)
    boxes = opened.split(look.page, look.sensitivity).figures.boxes
    return {
        "pages": picture.pages,
        "size": picture.rgb.shape[1::-1],
        "boxes": boxes[:MAX_BOXES].tolist(),
        "picture": _data_url("jpeg", opened.picture_jpeg(look.page)),
    }


@topic.errand("threshold", Look)
def threshold(call: Call, look: Look, _: Progress) -> Message:
    return {"ink": _data_url("png", look.opened(call).ink_png(look.page, look.sensitivity))}


def _data_url(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


@topic.errand("trace", Trace)
def trace(call: Call, wanted: Trace, progress: Progress) -> Message:
    strokes = [stroke for drawing in wanted.drawings(call, progress) for stroke in drawing]
    return {"strokes": len(strokes), **pictures([strokes], LARGE_DETAIL)[0]}


@topic.errand("placeTrace", PlaceTrace)
def place(call: Call, wanted: PlaceTrace, progress: Progress) -> Message:
    """Each drawing becomes a group. To be varied, each is also pinned as a part of the example."""
    drawings = wanted.trace.drawings(call, progress)
    if not drawings:
        raise InputError("There is no ink in that box. Move it, or raise the sensitivity.")
    apart = len(drawings) <= MAX_DRAWINGS
    if wanted.vary:
        sources = drawings if apart else [[stroke for each in drawings for stroke in each]]
        Example(tuple(map(tuple, sources))).check()
    scaling = Affine.similarity(wanted.scale)
    strokes = [
        replace(stroke.transformed(scaling), groups=(str(number),), origin="imported")
        for number, drawing in enumerate(drawings)
        for stroke in drawing
    ]

    def make(document: Document) -> Change:
        change = wanted.placing(document, strokes)
        pinned: dict[tuple[str, ...], list[str]] = {}
        for entry in change.put:
            pinned.setdefault(entry.stroke.groups if apart else (), []).append(entry.stroke.id)
        sources = tuple(SelectionSource(tuple(ids)) for ids in pinned.values())
        return change | Change(parts={"sources": sources}) if wanted.vary else change

    progress(1)
    return call.room.edit(call.window, new_id(), None, make)
