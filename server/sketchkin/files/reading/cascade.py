"""The CSS cascade: which value each element has for the properties that matter here."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

import cssselect2
import tinycss2

from sketchkin.files.reading import values
from sketchkin.files.reading.markup import Element, name_of
from sketchkin.files.reading.values import Length, Rgba

Declarations = tuple[tuple[str, str], ...]  # names and values, the strongest last

BLACK: Rgba = (0, 0, 0, 1)
CURRENT_COLOUR = "currentcolor"
MAX_VARIABLE_TEXT = 10_000  # variables that name each other twice over could fill the memory
MAX_VARIABLE_ROUNDS = 16  # deeper than this, they name each other in a circle

_URL = re.compile(r"""url\(\s*["']?([^"')]*)["']?\s*\)(.*)""", re.IGNORECASE | re.DOTALL)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_SCREEN = re.compile(r"\s*(only\s+)?(all|screen|)\s*|.*color-scheme\s*:\s*light.*", re.IGNORECASE)


class Link(NamedTuple):
    """A url(), and the paint to use if it leads nowhere."""

    url: str
    fallback: Rgba | str | None = None


def _colour(text: str) -> Rgba | str:
    return CURRENT_COLOUR if text.lower() == CURRENT_COLOUR else values.colour(text)


def _paint(text: str) -> Link | Rgba | str | None:
    if match := _URL.match(text):
        rest = match[2].strip()
        return Link(unquote(match[1].strip()), None if rest in ("", "none") else _colour(rest))
    return None if text.lower() == "none" else _colour(text)


def _link(text: str) -> Link | str | None:
    """A link, or else the text of a CSS function."""
    match = _URL.match(text)
    return Link(unquote(match[1].strip())) if match else text if "(" in text else None


def _one_of(*words: str) -> Callable[[str], str]:
    return lambda text: words[words.index(text.lower())]


def _dashes(text: str) -> bool:
    lengths = values.numbers(text)
    return any(lengths[1::2] if len(lengths) % 2 == 0 else lengths)


class _Property(NamedTuple):
    parse: Callable[[str], Any]
    initial: Any
    inherited: bool = False
    attribute: bool = True  # may be written as an attribute, and is then read through the cascade


_PROPERTIES = {
    "clip-rule": _Property(_one_of("nonzero", "evenodd"), "nonzero", True),
    "color": _Property(values.colour, BLACK, True),
    "fill": _Property(_paint, BLACK, True),
    "fill-opacity": _Property(values.opacity, 1, True),
    "fill-rule": _Property(_one_of("nonzero", "evenodd"), "nonzero", True),
    "font-size": _Property(values.size, Length(values.DEFAULT_FONT_PX), True),
    "marker": _Property(_link, None, True, attribute=False),
    "marker-end": _Property(_link, None, True),
    "marker-mid": _Property(_link, None, True),
    "marker-start": _Property(_link, None, True),
    "stroke": _Property(_paint, None, True),
    "stroke-dasharray": _Property(_dashes, False, True),
    "stroke-linecap": _Property(_one_of("butt", "round", "square"), "butt", True),
    "stroke-opacity": _Property(values.opacity, 1, True),
    "stroke-width": _Property(values.size, Length(1), True),
    "visibility": _Property(_one_of("visible", "hidden", "collapse"), "visible", True),
    "clip-path": _Property(_link, None),
    "display": _Property(str.lower, "inline"),
    "filter": _Property(_link, None),
    "mask": _Property(_link, None),
    "opacity": _Property(values.opacity, 1),
    "overflow": _Property(str.lower, "hidden"),
    "stop-color": _Property(_colour, BLACK),
    "stop-opacity": _Property(values.opacity, 1),
    "transform-box": _Property(str.lower, "view-box", attribute=False),
    "transform-origin": _Property(str, None),
    "vector-effect": _Property(str.lower, "none"),
    # These differ on every element, so their attributes are read where they are used.
    **dict.fromkeys(
        ("transform", "d", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"),
        _Property(str, None, attribute=False),
    ),
}
_ATTRIBUTES = frozenset(name for name, rule in _PROPERTIES.items() if rule.attribute)
_INITIAL = {name: rule.initial for name, rule in _PROPERTIES.items()}
_NOT_INHERITED = {name: rule.initial for name, rule in _PROPERTIES.items() if not rule.inherited}


class Look:
    """An element's computed properties. Elements that are styled alike share one."""

    def __init__(self, computed: dict[str, Any]) -> None:
        self.computed = computed
        self.font_size: float = computed["font-size"].value

    def __getitem__(self, name: str) -> Any:
        return self.computed[name]

    def text(self, element: Element, name: str) -> str | None:
        """A geometric value as it is written, in CSS or else as an attribute."""
        return self.computed.get(name) or element.get(name)


class Cascade:
    def __init__(self, root: Element) -> None:
        self.initial = Look(_INITIAL)
        self._rules = _match_rules(root)
        self._compute = cache(_compute)
        self._parse_style = cache(_parse_block)

    def look(self, element: Element, parent: Look) -> Look:
        """The element's properties under a parent, which for a clone is not its own."""
        declared = tuple((k, element.attrib[k]) for k in element.keys() if k in _ATTRIBUTES)  # noqa: SIM118
        normal, important = self._rules.get(element, ((), ()))
        own, own_important = self._parse_style(element.get("style", ""))
        return self._compute(declared + normal + own + important + own_important, parent)

    def look_in_place(self, element: Element) -> Look:
        """The element's properties where it stands in the file."""
        look = self.initial
        for ancestor in reversed([element, *element.iterancestors()]):
            look = self.look(ancestor, look)
        return look


def _compute(declared: Declarations, parent: Look) -> Look:
    computed = parent.computed | _NOT_INHERITED
    computed.update((name, text) for name, text in declared if name.startswith("--"))
    for name, text in declared:
        if name in _PROPERTIES:
            with suppress(ValueError):  # a bad value leaves the weaker one standing
                computed[name] = _value(name, _substituted(text, computed).strip(), parent)
    computed["font-size"] = Length(computed["font-size"].px(parent.font_size, parent.font_size))
    return Look(computed)


def _value(name: str, text: str, parent: Look) -> Any:
    rule, word = _PROPERTIES[name], text.lower()
    if word == "inherit" or (word == "unset" and rule.inherited):
        return parent[name]
    return rule.initial if word in ("initial", "unset") else rule.parse(text)


def _substituted(text: str, computed: dict[str, Any]) -> str:
    for _ in range(MAX_VARIABLE_ROUNDS):
        if "var(" not in text:
            return text
        if len(text) > MAX_VARIABLE_TEXT:
            break
        text = _VARIABLE.sub(
            lambda use: str(computed.get(use[1], use[2] or "unset")), text, count=1
        )
    return "unset"


def _parse_block(block: Any) -> tuple[Declarations, Declarations]:
    """The normal and the important declarations in a style attribute or a rule."""
    normal: list[tuple[str, str]] = []
    important: list[tuple[str, str]] = []
    for item in tinycss2.parse_blocks_contents(block, skip_comments=True):
        if item.type == "declaration":
            name = item.name if item.name.startswith("--") else item.lower_name
            (important if item.important else normal).append((name, tinycss2.serialize(item.value)))
    return tuple(normal), tuple(important)


def _style_rules(sheet: Any) -> Iterator[Any]:
    """A sheet's rules for a light screen. Imports are not followed."""
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content:
            queries = tinycss2.serialize(rule.prelude).split(",")
            shown = rule.lower_at_keyword == "media" and any(map(_SCREEN.fullmatch, queries))
            if shown or rule.lower_at_keyword == "layer":
                yield from _style_rules(rule.content)


def _match_rules(root: Element) -> dict[Element, tuple[Declarations, Declarations]]:
    """The normal and the important declarations that the style sheets give each element."""
    matcher = cssselect2.Matcher()
    for sheet in root.iter("{*}style"):
        is_css = name_of(sheet) == "style" and sheet.get("type", "") in ("", "text/css")
        if is_css and any(map(_SCREEN.fullmatch, sheet.get("media", "").split(","))):
            for rule in _style_rules(sheet.xpath("string()")):
                with suppress(cssselect2.SelectorError):
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, _parse_block(rule.content))
    matched = {}
    if matcher.order:
        for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            blocks = [block for _, _, pseudo, block in matcher.match(node) if not pseudo]
            normal, important = (tuple(d for block in blocks for d in block[i]) for i in (0, 1))
            matched[node.etree_element] = normal, important
    return matched
