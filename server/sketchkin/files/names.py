"""Names that users typed, made fit for the places they are written to."""

import re

_CONTROL_CHARACTERS = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(name: str) -> str:
    """The name without the characters that XML forbids or that end a line in a DXF file."""
    return _CONTROL_CHARACTERS.sub(" ", name)
