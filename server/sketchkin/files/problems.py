"""What the user is told about an export before it is made."""

from typing import Literal, NamedTuple

from sketchkin.geometry.bundle import Bundle

Kind = Literal["off-page", "open", "loose", "thin", "kerf", "note"]


class Problem(NamedTuple):
    kind: Kind  # a note is only for information
    message: str
    where: Bundle = Bundle.of([])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
