"""The SQLite file and its schema."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sketchkin.errors import InputError

# The file's `user_version` counts how many of these it has had. Append; never change one.
MIGRATIONS = (
    """
    CREATE TABLE drawings (
        id TEXT PRIMARY KEY,
        rev INTEGER NOT NULL,
        modified REAL NOT NULL,
        view TEXT NOT NULL
    );
    CREATE TABLE strokes (
        drawing TEXT NOT NULL REFERENCES drawings ON DELETE CASCADE,
        id TEXT NOT NULL,
        json TEXT NOT NULL,
        PRIMARY KEY (drawing, id)
    );
    CREATE TABLE parts (
        drawing TEXT NOT NULL REFERENCES drawings ON DELETE CASCADE,
        name TEXT NOT NULL,
        json TEXT NOT NULL,
        PRIMARY KEY (drawing, name)
    );
    CREATE TABLE edits (
        drawing TEXT NOT NULL REFERENCES drawings ON DELETE CASCADE,
        id TEXT NOT NULL,
        rev INTEGER NOT NULL,
        PRIMARY KEY (drawing, id)
    ) WITHOUT ROWID;
    CREATE INDEX edits_by_age ON edits (drawing, rev);
    CREATE TABLE learned (
        key TEXT PRIMARY KEY,
        used REAL NOT NULL,
        data BLOB NOT NULL
    );
    CREATE TABLE lessons (
        id TEXT PRIMARY KEY,
        json TEXT NOT NULL
    );
    """,
)

BUSY_WAIT_S = 1.0  # then the page is told, and tries again

_CAUSES = {
    sqlite3.SQLITE_BUSY: "Another program has locked its database. Close that program.",
    sqlite3.SQLITE_FULL: "The disk is full. Free some space.",
    sqlite3.SQLITE_IOERR: "The disk cannot be written to. It may be full or unplugged.",
    sqlite3.SQLITE_CANTOPEN: "Its data folder cannot be reached. Check that it is still there.",
    sqlite3.SQLITE_READONLY: "Its data folder is read-only, or has been moved.",
    sqlite3.SQLITE_CORRUPT: "Its database is damaged. Restore sketchkin.db from a backup.",
}


class StoreError(Exception):
    """The disk is full, the file is locked, or the like: the same request may work later."""


class Database:
    """One connection, which threads take in turn."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        try:
            self._connection = sqlite3.connect(path, timeout=BUSY_WAIT_S, check_same_thread=False)
            self._prepare(path)
        except sqlite3.DatabaseError as error:
            raise InputError(f"Cannot open {path}: {error}.") from error

    def _prepare(self, path: Path) -> None:
        (version,) = self._connection.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise InputError(f"{path} was saved by a newer Sketchkin. Upgrade to open it.")
        # FULL: a stroke that the page shows as saved also survives a power cut.
        self._connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        )
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._connection.executescript(
                f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;"
            )

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._connection:
                yield self._connection
        except sqlite3.DatabaseError as error:
            # The low byte is the primary code. Errors of the module's own have none.
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if not cause:
                raise
            raise StoreError(f"Sketchkin cannot save just now. {cause}") from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()
