"""Reading SVG files into drawings, at their true size.

markup parses, cascade styles, scene walks, and this module turns what was found into strokes.
"""

import pathlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from sketchkin.errors import InputError
from sketchkin.files.reading import markup, omissions, values
from sketchkin.files.reading.frame import Frame, frame_of, is_illustrator
from sketchkin.files.reading.markup import INKSCAPE, Element
from sketchkin.files.reading.scene import TOO_FAR, Mark, Place, Scene
from sketchkin.files.reading.styles import Styles
from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import (
    MAX_REACH_MM,
    Drawing,
    Layer,
    Page,
    Stroke,
    Style,
    bounds,
    new_id,
)
from sketchkin.geometry.trim import clipped

MAX_LAYERS = 100  # more than this are some program's objects, not a person's layers
MAX_NAME = 200
NO_AREA_MM = 1e-7  # a fill no broader than this is a line, and paints nothing
OPEN_PAGE_MARGIN_MM = 1.0


class Imported(NamedTuple):
    drawing: Drawing
    left_out: tuple[str, ...] = ()  # a sentence for each kind of thing that could not be read


def read_file(path: pathlib.Path) -> Imported:
    try:
        with path.open("rb") as file:
            return read_svg(file.read(markup.MAX_BYTES + 1), path.stem)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def read_svg(data: bytes, name: str = "Untitled") -> Imported:
    """An SVG or SVGZ file's lines and shapes. What lies off its page is kept."""
    root = markup.parse(data)
    try:
        with np.errstate(over="ignore", invalid="ignore"):  # vast numbers are refused afterwards
            scene = Scene(root)
            frame, marks = _walk(scene, root)
    except RecursionError as error:
        raise InputError("This file's styles or clips are nested too deeply to read.") from error
    except (ArithmeticError, ValueError) as error:
        raise InputError("This file has numbers too large or small to draw.") from error
    styles = Styles(scene)
    painted = [(mark, style) for mark in marks if (style := styles.of(mark.place))]
    layers, layer_ids = _layers([mark for mark, _ in painted], is_illustrator(root))
    strokes = _strokes(painted, layer_ids)
    left_out = omissions.sentences(scene.omitted)
    if not strokes:
        raise InputError(" ".join(["This SVG file has no lines or shapes to read.", *left_out]))
    return Imported(
        _on_page(Drawing(strokes, layers=layers, name=name[:MAX_NAME]), frame), left_out
    )


def _walk(scene: Scene, root: Element) -> tuple[Frame, list[Mark]]:
    look = scene.cascade.look_in_place(root)
    frame = frame_of(root, look)
    # The root's own transform turns it as a whole, in pixels and about its centre.
    px_mm = values.MM_PER_INCH / values.PX_PER_INCH
    box = Box(0, 0, (frame.width or 0) / px_mm, (frame.height or 0) / px_mm)
    turn = scene.transform_of(root, Place(Affine(), box, look), origin="center")
    matrix = values.compose(turn._replace(e=turn.e * px_mm, f=turn.f * px_mm), frame.matrix)
    return frame, scene.marks(root, Place(matrix, frame.viewport, look, look["opacity"]))


def _layers(marks: Sequence[Mark], illustrator: bool) -> tuple[tuple[Layer, ...], list[str]]:
    """The file's layers, and the layer of each mark. Loose shapes get one where they lie."""

    def layer_of(mark: Mark) -> Element | None:
        top = mark.place.trail[0]
        named_group = illustrator and markup.name_of(top) == "g" and top.get("id")
        return top if named_group or top.get(f"{INKSCAPE}groupmode") == "layer" else None

    runs = [(element, len(list(run))) for element, run in groupby(marks, layer_of)]
    layers, ids = [], []
    for number, (element, size) in enumerate(runs if len(runs) <= MAX_LAYERS else [], 1):
        keys = () if element is None else (f"{INKSCAPE}label", "data-name", "id")
        labels = (element.get(key) for key in keys if element is not None)
        name = next(filter(None, labels), f"Layer {number}")
        layers.append(Layer(f"layer-{number}", name[:MAX_NAME]))
        ids += [layers[-1].id] * size
    return tuple(layers) or (Layer(),), ids or [Layer().id] * len(marks)


def _strokes(painted: Sequence[tuple[Mark, Style]], layer_ids: Sequence[str]) -> tuple[Stroke, ...]:
    bundle = Bundle.joined([mark.paths for mark, _ in painted])
    paths = zip(bundle.paths(), (bundle.breadths() > NO_AREA_MM).tolist(), strict=True)
    groups = _groups([mark for mark, _ in painted], layer_ids)
    shown: list[list[Stroke]] = []
    by_clip = defaultdict(list)
    for (mark, style), layer, group_ids in zip(painted, layer_ids, groups, strict=True):
        own = list(islice(paths, len(mark.paths.counts)))
        if style.fill and not any(has_area for _, has_area in own):
            style = replace(style, fill=None)
        dots_show = style.colour and mark.place.look["stroke-linecap"] != "butt"
        drawn = tuple(path for path, _ in own if path.span or dots_show)
        if drawn and (style.colour or style.fill):
            if mark.place.clip is not None:
                by_clip[id(mark.place.clip)].append((len(shown), mark.place.clip))
            shown.append([Stroke(drawn, style, layer=layer, groups=group_ids, origin="imported")])
    for members in by_clip.values():
        remains = clipped([shown[index][0] for index, _ in members], members[0][1])
        for (index, _), parts in zip(members, remains, strict=True):
            shown[index] = parts
    return tuple(chain.from_iterable(shown))


def _groups(marks: Sequence[Mark], layer_ids: Sequence[str]) -> list[tuple[str, ...]]:
    """Each mark's groups, without those that only wrap one shape, one group or a whole layer."""
    sizes = Counter(group for mark in marks for group in mark.place.groups)
    layer_sizes = Counter(layer_ids)
    ids: dict[int, str] = defaultdict(new_id)
    chains = []
    for mark, layer in zip(marks, layer_ids, strict=True):
        by_size = {sizes[group]: group for group in mark.place.groups}
        chains.append(tuple(ids[g] for size, g in by_size.items() if 1 < size < layer_sizes[layer]))
    return chains


def _on_page(drawing: Drawing, frame: Frame) -> Drawing:
    """The drawing on the file's page. Where the file gives no size, the page grows to the ink."""
    reach = Bundle.of([path for stroke in drawing.strokes for path in stroke.paths]).boxes()
    width, height, strokes = frame.width, frame.height, drawing.strokes
    if not (width and height):
        box = bounds(strokes)
        left = 0 if width or box.left >= 0 else box.left - OPEN_PAGE_MARGIN_MM
        top = 0 if height or box.top >= 0 else box.top - OPEN_PAGE_MARGIN_MM
        strokes = tuple(stroke.transformed(Affine(e=-left, f=-top)) for stroke in strokes)
        width = width or box.right - left + OPEN_PAGE_MARGIN_MM
        height = height or box.bottom - top + OPEN_PAGE_MARGIN_MM
    if not max(np.abs(reach).max(), width, height) <= MAX_REACH_MM / 2:  # a handle spans twice that
        raise InputError(TOO_FAR)
    return replace(drawing, strokes=strokes, page=Page(width, height))
