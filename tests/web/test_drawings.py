"""The list of drawings."""

from tests.harness import flower


def listed(window):
    return {entry["id"]: entry for entry in window.call("list")["drawings"]}


def test_the_drawing_changed_last_is_listed_first_and_opens_by_default(window):
    first = window.drawing
    window.open()
    window.call("edit", **window.edit_message("page", width=50, height=60, drawing=first))
    assert next(iter(listed(window))) == first
    assert window.call("open")["drawing"] == first
    assert window.wait("opened")["page"] == {"width": 50, "height": 60}


def test_a_name_stays_text_and_is_no_undo_step(window):
    name = """<b>"Rosé"</b>'; DROP TABLE drawings"""
    window.call("rename", drawing=window.drawing, name=f"  {name}\n")
    assert (window.state["name"], window.state["canUndo"]) == (name, False)
    assert listed(window)[window.drawing]["name"] == name


def test_a_duplicate_is_whole_and_separate(window):
    ids = [window.draw(line) for line in flower()]
    original, strokes = window.drawing, window.strokes
    copy = window.open(window.call("duplicate", drawing=original)["drawing"])
    assert (copy["name"], window.strokes) == ("Untitled copy", strokes)
    window.edit("remove", ids=ids[:2])
    assert [listed(window)[key]["strokes"] for key in (original, window.drawing)] == [7, 5]


def test_windows_on_a_deleted_drawing_are_told(server, connect, window):
    connect(server).call("delete", drawing=window.drawing)
    window.wait("deleted", drawing=window.drawing)
    assert window.drawing not in listed(window)
    assert "deleted" in window.ask("edit", window.edit_message("undo"))["error"]


def test_a_thumbnail_shows_the_ink(either_server, connect):
    window = connect(either_server)
    window.open()
    path = f"/api/drawings/{window.drawing}/thumbnail.svg"
    assert b"<path" not in either_server.http(path).data
    window.draw(flower()[0])
    assert either_server.http(path).data.count(b"<path") == 1
    assert b"deleted" in either_server.http("/api/drawings/unknown/thumbnail.svg").data
