import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def app_server():
    """Under a base path, where a route that forgets it would fail."""
    with Server("svm") as running:
        yield running
        assert "Traceback" not in running.log()
