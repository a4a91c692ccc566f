"""A whole drawing as one file, which reopens on any computer: JSON in a zip archive."""

import io
import zipfile
import zlib

from msgspec import DecodeError, Raw, Struct
from msgspec.structs import asdict

from sketchkin.editing.document import MAX_STROKES, Change, Document, Entry, Parts
from sketchkin.errors import InputError
from sketchkin.files.writing.archive import zipped
from sketchkin.geometry import codec

SUFFIX = "sketchkin"
MEMBER = "drawing.json"
MAX_JSON_BYTES = 200_000_000


class Saved(Struct, tag="sketchkin-drawing-1", tag_field="format"):
    parts: Parts
    strokes: list[Entry]
    view: Raw  # the gallery's settings

    @property
    def content(self) -> Change:
        return Change({entry.stroke.id: entry for entry in self.strokes}, asdict(self.parts))

    def document(self) -> Document:
        return Document("", 0, self.strokes, self.parts)


def is_packed(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def packed(document: Document, view: str, max_bytes: int) -> bytes:
    """The file. One that could not be opened again is refused."""
    text = codec.encode(Saved(document.parts, document.stacked(), Raw(view)))
    data = zipped({MEMBER: text})
    if len(text) > MAX_JSON_BYTES or len(data) > max_bytes:
        raise InputError("This drawing is too large for one file. Split it into two drawings.")
    return data


def unpacked(data: bytes) -> Saved:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(MEMBER) as member:
            text = member.read(MAX_JSON_BYTES + 1)
        if len(text) > MAX_JSON_BYTES:
            raise InputError(f"This file holds over {MAX_JSON_BYTES // 10**6} MB, the limit.")
        saved = codec.decode(text, Saved)
    except KeyError as error:
        raise InputError("This is neither an SVG file nor a saved drawing.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise InputError("This saved drawing is damaged or cut short.") from error
    except (DecodeError, ValueError) as error:
        raise InputError(f"This saved drawing is damaged: {str(error)[:200]}.") from error
    _check(saved)
    return saved


def _check(saved: Saved) -> None:
    layers = {layer.id for layer in saved.parts.layers}
    if len(saved.strokes) > MAX_STROKES:
        raise InputError(f"This file has more than {MAX_STROKES:,} strokes, which is the limit.")
    if len(layers) < len(saved.parts.layers) or len(saved.content.entries) < len(saved.strokes):
        raise InputError("This saved drawing is damaged: two strokes or layers have the same id.")
    if not layers or any(entry.stroke.layer not in layers for entry in saved.strokes):
        raise InputError("This saved drawing is damaged: a layer is missing.")
    if not saved.parts.sources:
        raise InputError("This saved drawing is damaged: it names no example.")
