import pytest

from tests.harness import Server


@pytest.fixture(scope="session")
def threaded_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--runtime", "threading") as running:
        yield running


@pytest.fixture(params=["server", "threaded_server"])
def either_server(request):
    """The app on each runtime in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def window(server, connect):
    """A client on a new drawing."""
    client = connect(server)
    client.open()
    return client
