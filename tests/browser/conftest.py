import pytest

from tests.browser.driver import DESKTOP, TABLET, Window, chromium

FORGET = "localStorage.clear(); void indexedDB.deleteDatabase('keyval-store')"


@pytest.fixture(scope="session")
def contexts():
    """A desktop and a tablet. They last the whole run, so that their caches make loading quick."""
    with chromium() as browser:
        yield {
            device: browser.new_context(**options, reduced_motion="reduce")
            for device, options in {"desktop": DESKTOP, "tablet": TABLET}.items()
        }


@pytest.fixture
def client(server, connect):
    """A socket client on a new drawing: the quick way to put ink there, or to see what is saved."""
    client = connect(server)
    client.open()
    return client


@pytest.fixture
def open_window(contexts, server, client):
    """Opens new windows, by default on `client`'s drawing. An error in one fails the test."""
    windows = []

    def open_window(device="desktop", server=server, drawing=client.drawing):
        windows.append(Window(contexts[device], server, drawing))
        return windows[-1]

    yield open_window
    for window in windows:
        if not window.page.is_closed():
            window.page.evaluate(FORGET)
            window.page.close()
    assert [error for window in windows for error in window.errors] == []


@pytest.fixture(scope="session")
def kept_windows():
    """A window for each device. Loading the page again takes half as long as opening another."""
    return {}


@pytest.fixture
def window(kept_windows, contexts, server, client):
    yield from _borrow(kept_windows, contexts["desktop"], server, client.drawing)


@pytest.fixture
def tablet(kept_windows, contexts, server, client):
    yield from _borrow(kept_windows, contexts["tablet"], server, client.drawing)


def _borrow(kept_windows, context, server, drawing):
    if window := kept_windows.pop(context, None):
        window.show(drawing)
    else:
        window = Window(context, server, drawing)
    size = window.page.viewport_size
    yield window
    window.page.evaluate(FORGET)
    window.page.emulate_media(color_scheme="light")
    window.page.set_viewport_size(size)
    assert window.errors == []
    kept_windows[context] = window


@pytest.fixture
def stored(client):
    """Gives the strokes that the server has, back to front, once a window has sent its edits."""

    def stored(window):
        window.saved()
        client.call("list")  # its answer follows every change so far
        return sorted(client.strokes.values(), key=lambda stroke: stroke["z"])

    return stored
