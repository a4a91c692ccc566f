"""Drawings as JSON: the one form for the socket, the database, job queues and saved files.

A path is {"nodes": [x, y, inX, inY, outX, outY, ...], "closed": bool, "pressure": [...] | null}.
"""

from typing import Annotated, Any

import msgspec
import numpy as np

from sketchkin.geometry.bezier import from_xy, xy
from sketchkin.geometry.drawing import MAX_REACH_MM
from sketchkin.geometry.path import Path

DECIMALS = 4  # a tenth of a micrometre: finer than any machine, and half the bytes of a double

Coordinate = Annotated[float, msgspec.Meta(ge=-MAX_REACH_MM, le=MAX_REACH_MM)]  # NaN fails too
Pressure = Annotated[float, msgspec.Meta(ge=0, le=1)]


class _PathRecord(msgspec.Struct):
    nodes: Annotated[list[Coordinate], msgspec.Meta(min_length=6)]
    closed: bool = False
    pressure: list[Pressure] | None = None


def _write_path(path: Path) -> _PathRecord:
    nodes = xy(np.stack([path.anchors, path.handles_in, path.handles_out], axis=1))
    pressure = None if path.pressure is None else path.pressure.round(DECIMALS).tolist()
    return _PathRecord(nodes.round(DECIMALS).ravel().tolist(), path.closed, pressure)


def _read_path(_: type, value: object) -> Path:
    record = msgspec.convert(value, _PathRecord)
    if len(record.nodes) % 6:
        raise ValueError("A path needs six numbers for each anchor")
    anchors, handles_in, handles_out = from_xy(np.reshape(record.nodes, (-1, 3, 2))).T
    if record.pressure is not None and len(record.pressure) != len(anchors):
        raise ValueError("A path needs one pressure for each anchor")
    pressure = None if record.pressure is None else np.array(record.pressure)
    return Path(anchors, handles_in, handles_out, record.closed, pressure)


def encode(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_write_path)


def decode[T](data: bytes | str, kind: type[T]) -> T:
    """Read and validate JSON; raises `msgspec.DecodeError` naming the field at fault."""
    return msgspec.json.decode(data, type=kind, dec_hook=_read_path)


def to_builtins(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=_write_path)


def convert[T](value: object, kind: type[T]) -> T:
    """Like `decode`, from lists and dicts that are already parsed."""
    return msgspec.convert(value, kind, dec_hook=_read_path)
