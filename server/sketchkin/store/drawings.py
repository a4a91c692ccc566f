"""Saved drawings. A stroke is a row, so an edit costs the same in a drawing of any size."""

import json
import sqlite3
import time
from collections.abc import Callable

from msgspec import Struct

from sketchkin.editing.document import Change, Document, Entry, Parts
from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.drawing import new_id
from sketchkin.store.database import Database

REMEMBERED_EDITS = 100_000  # an edit sent again after this many later ones would be applied again

GONE = "That drawing has been deleted."


class Summary(Struct, frozen=True):
    id: str
    name: str
    rev: int
    modified: float
    strokes: int


class Drawings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def summaries(self) -> list[Summary]:
        """Newest first."""
        with self._database.transaction() as sql:
            rows = sql.execute(
                """SELECT id, json, rev, modified,
                          (SELECT count(*) FROM strokes WHERE strokes.drawing = drawings.id)
                   FROM drawings JOIN parts ON drawing = id AND name = 'name'
                   ORDER BY modified DESC"""
            )
            return [Summary(key, json.loads(name), *rest) for key, name, *rest in rows]

    def newest(self) -> str | None:
        with self._database.transaction() as sql:
            found = sql.execute("SELECT id FROM drawings ORDER BY modified DESC").fetchone()
        return found[0] if found else None

    def create(self, content: Change) -> str:
        drawing_id = new_id()
        rows = _Rows(drawing_id, Change(parts={"name": Parts().name}) | content)
        with self._database.transaction() as sql:
            sql.execute("INSERT INTO drawings VALUES (?, 0, ?, '{}')", (drawing_id, time.time()))
            rows.write(sql)
        return drawing_id

    def duplicate(self, drawing_id: str, rename: Callable[[str], str]) -> str:
        copy_id = new_id()
        ids = {"old": drawing_id, "new": copy_id, "now": time.time()}
        with self._database.transaction() as sql:
            query = "SELECT json FROM parts WHERE drawing = :old AND name = 'name'"
            if not (name := sql.execute(query, ids).fetchone()):
                raise InputError(GONE)
            for copy in (
                "INSERT INTO drawings SELECT :new, 0, :now, view FROM drawings WHERE id = :old",
                "INSERT INTO strokes SELECT :new, id, json FROM strokes WHERE drawing = :old",
                "INSERT INTO parts SELECT :new, name, json FROM parts WHERE drawing = :old",
            ):
                sql.execute(copy, ids)
            _Rows(copy_id, Change(parts={"name": rename(json.loads(name[0]))})).write(sql)
        return copy_id

    def load(self, drawing_id: str) -> Document:
        key = (drawing_id,)
        with self._database.transaction() as sql:
            found = sql.execute("SELECT rev FROM drawings WHERE id = ?", key).fetchone()
            strokes = sql.execute("SELECT json FROM strokes WHERE drawing = ?", key).fetchall()
            parts = sql.execute("SELECT name, json FROM parts WHERE drawing = ?", key).fetchall()
        if not found:
            raise InputError(GONE)
        entries = (codec.decode(text, Entry) for (text,) in strokes)
        values = {name: json.loads(text) for name, text in parts}
        return Document(drawing_id, found[0], entries, codec.convert(values, Parts))

    def has_applied(self, drawing_id: str, edit_id: str) -> bool:
        with self._database.transaction() as sql:
            query = "SELECT 1 FROM edits WHERE drawing = ? AND id = ?"
            return bool(sql.execute(query, (drawing_id, edit_id)).fetchone())

    def commit(self, drawing_id: str, rev: int, edit_id: str, change: Change) -> None:
        """Save a change together with its edit's id, so that a crash keeps both or neither."""
        rows = _Rows(drawing_id, change)
        with self._database.transaction() as sql:
            touch = "UPDATE drawings SET rev = ?, modified = ? WHERE id = ?"
            if not sql.execute(touch, (rev, time.time(), drawing_id)).rowcount:
                raise InputError(GONE)
            sql.execute("INSERT INTO edits VALUES (?, ?, ?)", (drawing_id, edit_id, rev))
            forgotten = (drawing_id, rev - REMEMBERED_EDITS)
            sql.execute("DELETE FROM edits WHERE drawing = ? AND rev <= ?", forgotten)
            rows.write(sql)

    def delete(self, drawing_id: str) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM drawings WHERE id = ?", (drawing_id,))

    def view(self, drawing_id: str) -> str:
        """The gallery's settings. They are no edit: saving them leaves `rev` and `modified`."""
        with self._database.transaction() as sql:
            found = sql.execute("SELECT view FROM drawings WHERE id = ?", (drawing_id,)).fetchone()
        return found[0] if found else "{}"

    def save_view(self, drawing_id: str, view: str) -> None:
        with self._database.transaction() as sql:
            sql.execute("UPDATE drawings SET view = ? WHERE id = ?", (view, drawing_id))


class _Rows:
    """A change, encoded before the database is taken, so that a large one holds nobody up."""

    def __init__(self, drawing_id: str, change: Change) -> None:
        self._put = [(drawing_id, entry.stroke.id, _json(entry)) for entry in change.put]
        self._removed = [(drawing_id, stroke_id) for stroke_id in change.removed]
        self._parts = [(drawing_id, name, _json(value)) for name, value in change.parts.items()]

    def write(self, sql: sqlite3.Connection) -> None:
        sql.executemany("INSERT OR REPLACE INTO strokes VALUES (?, ?, ?)", self._put)
        sql.executemany("DELETE FROM strokes WHERE drawing = ? AND id = ?", self._removed)
        sql.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", self._parts)


def _json(value: object) -> str:
    return codec.encode(value).decode()
