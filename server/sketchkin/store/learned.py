"""What has been learned from each example, so that none is trained twice."""

import time
from contextlib import suppress

from sketchkin.store.database import Database, StoreError

MAX_BYTES = 200_000_000


class Learned:
    """Forgets the least recently used first."""

    def __init__(self, database: Database, max_bytes: int = MAX_BYTES) -> None:
        self._database = database
        self._max_bytes = max_bytes

    def get(self, key: str) -> bytes | None:
        with self._database.transaction() as sql:
            found = sql.execute("SELECT data FROM learned WHERE key = ?", (key,)).fetchone()
        if found:
            with suppress(StoreError), self._database.transaction() as sql:
                sql.execute("UPDATE learned SET used = ? WHERE key = ?", (time.time(), key))
        return found[0] if found else None

    def put(self, key: str, data: bytes) -> None:
        with self._database.transaction() as sql:
            sql.execute("INSERT OR REPLACE INTO learned VALUES (?, ?, ?)", (key, time.time(), data))
            sql.execute(
                """DELETE FROM learned WHERE key IN (
                     SELECT key FROM (
                       SELECT key, sum(size) OVER (ORDER BY used DESC) AS total
                       FROM (SELECT key, used, length(data) AS size FROM learned))
                     WHERE total > ?)""",
                (self._max_bytes,),
            )
