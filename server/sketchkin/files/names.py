"""Names that users typed, made fit for the places they are written to."""

import re

MAX_STEM_BYTES = 200  # file systems stop at 255

_CONTROL_CHARACTERS = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_RESERVED = re.compile(r'[<>:"/\\|?*]')


def printable(name: str) -> str:
    """The name without the characters that XML forbids or that end a line in a DXF file."""
    return _CONTROL_CHARACTERS.sub(" ", name)


def file_name(name: str, suffix: str) -> str:
    """A name that every file system takes, and that names no folder and no hidden file."""
    stem = _RESERVED.sub(" ", printable(name)).strip(" .")
    return f"{stem.encode()[:MAX_STEM_BYTES].decode(errors='ignore') or 'Untitled'}.{suffix}"
