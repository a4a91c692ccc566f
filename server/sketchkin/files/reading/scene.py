"""The walk through an SVG tree that finds every shape drawn, with its place and its clip."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import count, islice
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sketchkin.errors import InputError
from sketchkin.files.reading import values
from sketchkin.files.reading.cascade import Cascade, Look
from sketchkin.files.reading.css_shapes import basic_shape
from sketchkin.files.reading.markup import MAX_DEPTH, TOO_DEEP, Element, href, name_of
from sketchkin.files.reading.omissions import Omission
from sketchkin.files.reading.shapes import SHAPES, Measures, geometry
from sketchkin.geometry import bezier, region
from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.bezier import Points
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import MAX_REACH_MM
from sketchkin.geometry.trim import CLIP_TOLERANCE_MM

MAX_ELEMENTS = 250_000  # counting each clone's
MAX_SEGMENTS = 3_000_000
FARTHEST_MM = 100 * MAX_REACH_MM  # print drivers draw vast shapes and clip them to the page
TOO_MANY = f"With its clones, this file has more than {MAX_ELEMENTS:,} objects, which is the limit."
TOO_FAR = f"This drawing reaches past {MAX_REACH_MM / 2000:.0f} metres, which is the limit."

_GROUPS = frozenset({"g", "a", "switch"})
_TEXT = frozenset({"text", "flowRoot", "foreignObject"})
_DRAWN = SHAPES | _GROUPS | _TEXT | {"svg", "use", "image"}


class Place(NamedTuple):
    """What an element takes from those around it."""

    matrix: Affine  # from user units to millimetres on the page
    viewport: Box
    look: Look
    opacity: float = 1
    clip: BaseGeometry | None = None
    groups: tuple[int, ...] = ()
    trail: tuple[
        Element, ...
    ] = ()  # its ancestors, through clones and clips, from the root's child


class Mark(NamedTuple):
    paths: Bundle  # in millimetres
    place: Place


class Scene:
    def __init__(self, root: Element) -> None:
        self.cascade = Cascade(root)
        self.omitted: Counter[Omission] = Counter()
        self._ids = {e.get("id"): e for e in reversed(root.findall(".//*[@id]"))}
        self._clips: dict[tuple[Element, Affine, int], tuple[BaseGeometry | None, Place]] = {}
        self._paths: dict[tuple[Element, Look, Box], tuple[Bundle, bool]] = {}
        self._group_numbers = count()
        self._elements = self._segments = 0
        self._expansion(root, {}, 0)

    def find(self, url: str) -> Element | None:
        """The element that a link names. Other files are never opened."""
        return self._ids.get(url[1:]) if url.startswith("#") else None

    def marks(self, elements: Iterable[Element], place: Place) -> list[Mark]:
        """The elements' shapes from back to front, unpainted and invisible ones too."""
        found = []
        for element in elements:
            if name_of(element) in _DRAWN and _applies(element):
                found += self._visit(element, place)
        return found

    def transform_of(self, element: Element, place: Place, origin: str | None = None) -> Affine:
        look, matrix = place.look, Affine()
        if (text := look.text(element, "transform")) is None:
            return matrix
        box = Box(0, 0, place.viewport.width, place.viewport.height)
        if look["transform-box"] != "view-box":
            box = self._bounding_box(element, place) or box
            origin = "0 0"
        with suppress(ValueError):
            matrix = values.transform(text, box)
            if origin := look["transform-origin"] or origin:
                matrix = values.about(matrix, values.transform_origin(origin, box))
        return matrix

    def _expansion(self, element: Element, known: dict[Element, int], depth: int) -> int:
        """Count what clones multiply into without making them, so that a refusal is quick."""
        if depth > MAX_DEPTH:
            raise InputError(TOO_DEEP)
        if element not in known:
            known[element] = 1  # what a clone of its own ancestor counts for
            target = self.find(href(element)) if name_of(element) == "use" else None
            inner = [e for e in element if name_of(e) in _DRAWN] if target is None else [target]
            known[element] += sum([self._expansion(e, known, depth + 1) for e in inner])
            if known[element] > MAX_ELEMENTS:
                raise InputError(TOO_MANY)
        return known[element]

    def _visit(self, element: Element, outer: Place) -> list[Mark]:
        self._elements += 1
        if self._elements > 2 * MAX_ELEMENTS:  # clips and bounding boxes visit elements again
            raise InputError(TOO_MANY)
        if len(outer.trail) > MAX_DEPTH:
            raise InputError(TOO_DEEP)
        look = self.cascade.look(element, outer.look)
        if look["display"] == "none" and name_of(element) != "symbol":
            return []
        opacity, trail = outer.opacity * look["opacity"], (*outer.trail, element)
        place = Place(outer.matrix, outer.viewport, look, opacity, outer.clip, outer.groups, trail)
        if look.text(element, "transform"):
            place = _moved(place, self.transform_of(element, place))
        if name_of(element) == "use":
            shift = Measures(element, look, place.viewport).point("x", "y")
            place = _moved(place, Affine.similarity(shift=shift))
        if not place.matrix.scale > 0:
            return []
        if look["clip-path"]:
            place = place._replace(clip=self._clip(element, place, look))
        for effect, omission in (("mask", Omission.MASK), ("filter", Omission.FILTER)):
            if look[effect]:
                self.omitted[omission] += 1
        return self._content(element, place)

    def _content(self, element: Element, place: Place) -> list[Mark]:
        name = name_of(element)
        if name in SHAPES:
            return self._shape(element, place)
        if name in _TEXT or name == "image":
            shows = place.look["visibility"] == "visible" and place.opacity > 0
            if shows and (name == "image" or str(element.xpath("string()")).strip()):
                self.omitted[Omission.BITMAP if name == "image" else Omission.TEXT] += 1
            return []
        place = place._replace(groups=(*place.groups, next(self._group_numbers)))
        if name == "use":
            return self._clone(element, place)
        if name == "switch":
            offered = (e for e in element if name_of(e) in _DRAWN and _applies(e))
            return self.marks(islice(offered, 1), place)
        inner = place if name in _GROUPS else _viewport(element, place)
        return [] if inner is None else self.marks(element, inner)

    def _shape(self, element: Element, place: Place) -> list[Mark]:
        key = element, place.look, place.viewport
        if key not in self._paths:
            self._paths[key] = geometry(Measures(*key))
        (cubics, counts, closed), complete = self._paths[key]
        if not complete:
            self.omitted[Omission.DAMAGED] += 1
        self._segments += len(cubics)
        if self._segments > MAX_SEGMENTS:
            raise InputError(f"This file has more than {MAX_SEGMENTS:,} nodes, which is the limit.")
        return [Mark(Bundle(_on_page(cubics, place), counts, closed), place)] if len(cubics) else []

    def _clone(self, use: Element, place: Place) -> list[Mark]:
        target = self.find(href(use))
        if target is None:
            if href(use):
                self.omitted[Omission.LINK] += 1
            return []
        if target in place.trail or target in use.iterancestors():
            return []
        return (
            self._visit(target, place)
            if name_of(target) == "symbol"
            else self.marks([target], place)
        )

    def _bounding_box(self, element: Element, place: Place) -> Box | None:
        """Around the element's geometry, in its own user units."""
        omitted = self.omitted.copy()
        marks = self._content(element, place._replace(matrix=Affine(), clip=None))
        self.omitted = omitted
        cubics = Bundle.joined([mark.paths for mark in marks]).cubics
        return Box.around(bezier.extreme_points(cubics)) if marks else None

    def _clip(self, element: Element, place: Place, look: Look) -> BaseGeometry | None:
        """Where the element may show, once the clip that `look` names is added to its place's."""
        if isinstance(link := look["clip-path"], str):
            return _overlap(self._css_clip(element, place, link), place.clip)
        path = self.find(link.url)
        if path is None or name_of(path) != "clipPath" or path in place.trail:
            return place.clip
        own = self.cascade.look_in_place(path)
        inner = Place(place.matrix, place.viewport, own, trail=(*place.trail, path))
        if own["clip-path"]:
            place = place._replace(clip=self._clip(element, place._replace(trail=inner.trail), own))
        inner = _moved(inner, self.transform_of(path, inner))
        if path.get("clipPathUnits") == "objectBoundingBox":
            box = self._bounding_box(element, place) or Box(0, 0, 0, 0)
            inner = _moved(inner, Affine(box.width, 0, 0, box.height, box.left, box.top))
        key = path, inner.matrix, id(place.clip)
        if key not in self._clips:  # the place is kept so that its clip's id is not used again
            self._clips[key] = _overlap(self._clip_area(path, inner), place.clip), place
        return self._clips[key][0]

    def _css_clip(self, element: Element, place: Place, text: str) -> BaseGeometry | None:
        try:
            paths = basic_shape(text, self._bounding_box(element, place) or place.viewport)
        except ValueError:
            self.omitted[Omission.CLIP] += 1
            return None
        paths = paths._replace(cubics=_on_page(paths.cubics, place))
        return region.filled(
            paths, "evenodd" if "evenodd" in text else "nonzero", CLIP_TOLERANCE_MM
        )

    def _clip_area(self, path: Element, place: Place) -> BaseGeometry | None:
        children = [(e, self.find(href(e)) if name_of(e) == "use" else e) for e in path]
        kinds = [(child, "" if drawn is None else name_of(drawn)) for child, drawn in children]
        if any(kind == "text" for _, kind in kinds):
            self.omitted[Omission.CLIP] += 1
            return None
        areas = [
            _overlap(region.filled(paths, at.look["clip-rule"], CLIP_TOLERANCE_MM), at.clip)
            for paths, at in self.marks((child for child, kind in kinds if kind in SHAPES), place)
            if at.look["visibility"] == "visible"
        ]
        return shapely.union_all(areas)


def _applies(element: Element) -> bool:
    """SVG's conditional attributes, for a reader of English who has no extensions."""
    languages = element.get("systemLanguage", "en").lower().split(",")
    speaks = any(language.strip().partition("-")[0] == "en" for language in languages)
    return speaks and element.get("requiredExtensions") is None


def _moved(place: Place, matrix: Affine) -> Place:
    return place._replace(matrix=values.compose(place.matrix, matrix))


def _on_page(points: Points, place: Place) -> Points:
    points = place.matrix.map_points(points)
    if not np.abs(points).max(initial=0) < FARTHEST_MM:
        raise InputError(TOO_FAR)
    return points


def _overlap(one: BaseGeometry | None, other: BaseGeometry | None) -> BaseGeometry | None:
    if one is None or other is None:
        return other if one is None else one
    return shapely.MultiPolygon(list(region.polygons_of(one.intersection(other))))


def _viewport(element: Element, place: Place) -> Place | None:
    """The place inside a nested <svg> or a <symbol>, or None if it has no room."""
    own = Measures(element, place.look, place.viewport)
    parent = place.trail[-2] if len(place.trail) > 1 else element
    sizers = [own._replace(element=parent), own] if name_of(parent) == "use" else [own]
    width, height = (
        next((size for sizer in sizers if (size := sizer.get(name)) is not None), whole)
        for name, whole in (("width", place.viewport.width), ("height", place.viewport.height))
    )
    corner = own.point("x", "y")
    port = Box(corner.real, corner.imag, corner.real + width, corner.imag + height)
    if port.width <= 0 or port.height <= 0:
        return None
    if place.look["overflow"] not in ("visible", "auto"):
        frame = _on_page(corner + np.array([0, width, width + 1j * height, 1j * height]), place)
        place = place._replace(clip=_overlap(shapely.Polygon(bezier.xy(frame)), place.clip))
    view = values.view_box(element.get("viewBox")) or Box(0, 0, width, height)
    matrix = values.fit_view(view, port, element.get("preserveAspectRatio", ""))
    return _moved(place, matrix)._replace(viewport=view)
