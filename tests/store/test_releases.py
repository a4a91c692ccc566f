"""The database and the saved drawing of each release open whole in this one."""

import json
import shutil
from importlib.metadata import version

import pytest

from tests.harness import Server
from tests.store.keep_release import RELEASES, drawing_facts, lesson_facts


def known_to(old, new):
    """`new`, without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: known_to(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(known_to, old, new, strict=True))
    return new


def test_this_release_has_been_kept():
    assert (RELEASES / version("sketchkin")).is_dir(), "python -m tests.store.keep_release"


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_stored_data_opens_whole(release, tmp_path, connect):
    kept = json.loads((release / "facts.json").read_text())
    shutil.copy(release / "sketchkin.db", tmp_path)
    with Server(tmp_path) as server:
        window = connect(server)
        (listed,) = window.call("list")["drawings"]
        upload = server.http("/api/uploads", (release / "drawing.sketchkin").read_bytes())
        for drawing in (listed["id"], json.loads(upload.data)["drawing"]):
            facts = {"drawing": drawing_facts(window, drawing), "lessons": lesson_facts(window)}
            assert known_to(kept, facts) == kept
            assert window.state["rev"] == (listed["rev"] if drawing == listed["id"] else 0)
