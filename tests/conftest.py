import pytest

from tests.harness import Client, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One running app for all tests that leave it running. Each makes drawings of its own."""
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """An app on an empty data folder, for a test that stops, kills or restarts it."""
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
def connect():
    """Makes socket clients, and closes them afterwards."""
    clients = []

    def connect(*arguments, **options):
        clients.append(Client(*arguments, **options))
        return clients[-1]

    yield connect
    for client in clients:
        client.close()


@pytest.fixture
def no_lessons_left(server, connect):
    """Corrections and symbols belong to no drawing, so a test that teaches must take them back."""
    yield
    client = connect(server)
    lessons = client.call("lessons")
    client.call("forget", ids=[one["id"] for one in lessons["symbols"] + lessons["corrections"]])
