import sqlite3
from contextlib import closing

import pytest

from sketchkin.editing.document import Change
from sketchkin.errors import InputError
from sketchkin.store.database import Database, StoreError
from sketchkin.store.drawings import Drawings
from sketchkin.store.learned import Learned


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "test.db")) as opened:
        yield opened


def test_a_file_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "new.db"
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA user_version = 9999")
    before = path.read_bytes()
    with pytest.raises(InputError, match="newer Sketchkin"):
        Database(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "notes.db").write_text("a shopping list " * 99)
    with pytest.raises(InputError, match=r"notes\.db: file is not a database"):
        Database(tmp_path / "notes.db")


def test_a_full_disk_keeps_nothing_of_an_edit(database):
    drawings = Drawings(database)
    drawing = drawings.create(Change())
    with database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="full"):
        drawings.commit(drawing, 1, "edit", Change(parts={"name": "x" * 99_999}))
    assert not drawings.has_applied(drawing, "edit")
    assert drawings.load(drawing).rev == 0


def test_the_least_recently_used_model_is_forgotten(database):
    learned = Learned(database, max_bytes=25)
    learned.put("first", b"1" * 10)
    learned.put("second", b"2" * 10)
    learned.get("first")
    learned.put("third", b"3" * 10)
    assert [learned.get(key) for key in ("first", "second", "third")] == [
        b"1" * 10,
        None,
        b"3" * 10,
    ]
