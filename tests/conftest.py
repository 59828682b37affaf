import logging
from logging.handlers import BufferingHandler
from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Other people's data sets and worked examples, which are kept outside the repository."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared, with third-party data, is absent")
    return folder


@pytest.fixture(autouse=True)
def no_swallowed_fault(request):
    """The page turns an exception into a sentence. A test that expects one asks for `caplog`."""
    faults = BufferingHandler(capacity=10_000)
    logging.getLogger("playground").addHandler(faults)
    yield
    logging.getLogger("playground").removeHandler(faults)
    assert "caplog" in request.fixturenames or not [fault.exc_info for fault in faults.buffer]


@pytest.fixture(scope="session", autouse=True)
def one_blas_thread():
    with threadpool_limits(1):
        yield
