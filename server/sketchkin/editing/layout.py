"""The edits of layers and of the page's size."""

from typing import Annotated

from msgspec import Meta, Struct

from sketchkin.editing.document import Change, Document
from sketchkin.errors import InputError
from sketchkin.geometry.drawing import Id, Layer, Millimetres, Name, Page

MAX_LAYERS = 200


class SetLayer(Struct, frozen=True):
    layer: Id
    name: Name | None = None
    hidden: bool | None = None
    locked: bool | None = None
    index: Annotated[int, Meta(ge=0, le=MAX_LAYERS)] | None = None

    def apply(self, document: Document) -> Change:
        layers = list(document.parts.layers)
        index = next((i for i, layer in enumerate(layers) if layer.id == self.layer), len(layers))
        if index >= MAX_LAYERS:
            raise InputError(f"A drawing holds up to {MAX_LAYERS} layers.")
        old = layers.pop(index) if index < len(layers) else Layer(name=f"Layer {index + 1}")
        hidden = old.hidden if self.hidden is None else self.hidden
        locked = old.locked if self.locked is None else self.locked
        new = Layer(self.layer, self.name or old.name, hidden, locked)
        layers.insert(index if self.index is None else self.index, new)
        changed = tuple(layers) != document.parts.layers
        return Change(parts={"layers": tuple(layers)} if changed else {})


class RemoveLayer(Struct, frozen=True):
    layer: Id

    def apply(self, document: Document) -> Change:
        layers = tuple(layer for layer in document.parts.layers if layer.id != self.layer)
        if not layers:
            raise InputError("A drawing needs one layer.")
        if layers == document.parts.layers:
            return Change()
        on_it = (entry for entry in document.entries.values() if entry.stroke.layer == self.layer)
        return Change.removing(on_it) | Change(parts={"layers": layers})


class SetPage(Struct, frozen=True):
    width: Millimetres
    height: Millimetres

    def apply(self, document: Document) -> Change:
        page = Page(self.width, self.height)
        return Change(parts={} if page == document.parts.page else {"page": page})
