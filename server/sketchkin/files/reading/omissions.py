"""What a drawing cannot hold, and how the user is told."""

from collections import Counter
from enum import Enum


class Omission(Enum):
    TEXT = "Text was left out ({}). Convert it to outlines in your editor to keep it."
    BITMAP = "Bitmap images were left out ({})."
    LINK = "Clones of objects that are missing or in other files were left out ({})."
    DAMAGED = "Damaged paths were read only as far as the damage ({})."
    MARKER = "Markers, such as arrowheads, were left out ({})."
    DASH = "Dashed lines became solid ({})."
    MASK = "Masks were ignored, so what they hid now shows ({})."
    CLIP = "Clips made of text or unusual CSS were ignored, so what they hid now shows ({})."
    FILTER = "Filters, such as blurs and shadows, were ignored ({})."
    GRADIENT = "Gradients became flat colours ({})."
    PATTERN = "Pattern fills became flat grey ({})."


def sentences(omitted: Counter[Omission]) -> tuple[str, ...]:
    return tuple(
        kind.value.format(f"{omitted[kind]:,} place{'s' * (omitted[kind] > 1)}")
        for kind in Omission
        if omitted[kind]
    )
