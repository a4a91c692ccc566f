"""The corrections and symbols that the user has taught, for all drawings."""

from collections.abc import Sequence

from sketchkin.geometry import codec
from sketchkin.recognition.lessons import Correction, Symbol
from sketchkin.store.database import Database


class Lessons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Correction | Symbol]:
        """Oldest first."""
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT json FROM lessons ORDER BY rowid").fetchall()
        return codec.decode(f"[{','.join(json for (json,) in rows)}]", list[Correction | Symbol])

    def put(self, lesson: Correction | Symbol) -> None:
        json = codec.encode(lesson).decode()
        with self._database.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO lessons VALUES (?, ?)", (lesson.id, json))

    def delete(self, ids: Sequence[str]) -> None:
        with self._database.transaction() as sql:
            sql.executemany("DELETE FROM lessons WHERE id = ?", [(i,) for i in ids])
