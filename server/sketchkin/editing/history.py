"""One window's undo and redo, which never reverts what another window has done since."""

from collections import deque
from functools import cached_property

from msgspec import Struct

from sketchkin.editing.document import Change, Document, bytes_of

MAX_STEPS = 200
MAX_BYTES = 300_000_000  # or moving a huge drawing about would keep 200 copies of it


class Step(Struct, frozen=True, eq=False, dict=True):
    before: Change
    after: Change

    @cached_property
    def size(self) -> int:
        """The bytes of strokes and motifs that it keeps from being freed."""
        arrangement = self.before.parts.get("arrangement")
        motifs = [placement.motif for placement in arrangement.placements] if arrangement else []
        strokes = [entry.stroke for entry in self.before.put]
        return bytes_of(strokes) + sum(len(motif.nodes) for motif in motifs)

    def then(self, later: Step) -> Step:
        return Step(later.before | self.before, self.after | later.after)


class History:
    def __init__(self) -> None:
        self.undoable: deque[Step] = deque(maxlen=MAX_STEPS)
        self.redoable: deque[Step] = deque(maxlen=MAX_STEPS)
        self._gesture: str | None = None

    def record(self, step: Step, gesture: str | None) -> None:
        if gesture and gesture == self._gesture:
            step = self.undoable.pop().then(step)
        self.undoable.append(step)
        self.redoable.clear()
        kept = sum(each.size for each in self.undoable)
        while kept > MAX_BYTES and len(self.undoable) > 1:
            kept -= self.undoable.popleft().size
        self._gesture = gesture

    def amend(self, step: Step) -> None:
        """Fold a late result into the last step that touched its strokes, or else the last step."""
        for index in reversed(range(len(self.undoable))):
            first = self.undoable[index]
            if not step.after.entries or not step.after.entries.keys().isdisjoint(
                first.after.entries
            ):
                self.undoable[index] = first.then(step)
                return

    def reversal(self, document: Document, redo: bool) -> Change:
        """The change that undoes, or redoes, the last step of which anything is left."""
        steps = self.redoable if redo else self.undoable
        while steps:
            if change := _revert(document, steps[-1]):
                return change
            steps.pop()
        return Change()

    def record_reversal(self, step: Step, redo: bool) -> None:
        (self.redoable if redo else self.undoable).pop()
        (self.undoable if redo else self.redoable).append(step)
        self._gesture = None


def _revert(document: Document, step: Step) -> Change:
    """Values are immutable, so one that is still the same object has been touched by nobody."""
    now, left = document.current(step.after), step.after
    entries = {
        stroke_id: entry
        for stroke_id, entry in step.before.entries.items()
        if now.entries[stroke_id] is left.entries[stroke_id] is not entry
    }
    parts = {
        name: value
        for name, value in step.before.parts.items()
        if now.parts[name] is left.parts[name]
    }
    return _keep_on_layers(document, Change(entries, parts), step)


def _keep_on_layers(document: Document, change: Change, step: Step) -> Change:
    """A layer that another window drew on stays; a stroke brings its layer back, or stays away."""
    layers = change.parts.get("layers", document.parts.layers)
    needed = {entry.stroke.layer for entry in change.put}
    if "layers" in change.parts:
        staying = document.entries.keys() - change.entries.keys()
        needed |= {document.entries[stroke_id].stroke.layer for stroke_id in staying}
    missing = needed - {layer.id for layer in layers}
    if not missing:
        return change
    known = (*step.before.parts.get("layers", ()), *document.parts.layers)
    restored = {layer.id: layer for layer in known if layer.id in missing}
    lost = missing - restored.keys()
    entries = {i: e for i, e in change.entries.items() if not (e and e.stroke.layer in lost)}
    parts = {"layers": (*layers, *restored.values())} if restored else {}
    return Change(entries, change.parts | parts)
