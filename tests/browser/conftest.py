import pytest

from tests.browser.driver import DESKTOP, TABLET, Window, chromium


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
    """Opens windows, by default on `client`'s drawing. An error in any of them fails the test."""
    windows = []

    def open_window(device="desktop", server=server, drawing=client.drawing):
        windows.append(Window(contexts[device], server, drawing))
        return windows[-1]

    yield open_window
    for window in windows:
        if not window.page.is_closed():
            window.page.evaluate("localStorage.clear(); indexedDB.deleteDatabase('keyval-store')")
            window.page.close()
    assert [error for window in windows for error in window.errors] == []


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def tablet(open_window):
    return open_window("tablet")
