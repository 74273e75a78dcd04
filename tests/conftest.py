import gc
from pathlib import Path

import pytest

from tests.needs import outside_cases

FOLDERS_OF_PROCESSES = [
    Path(__file__).parent / name for name in ("browsers", "pocket", "server", "web")
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that run a server or a browser as `slow`. Others are marked by hand.

    In those folders they are the tests that need a temporary folder or PostgreSQL.
    """
    for item in items:
        needs_files = {"tmp_path_factory", "postgres"} & {*item.fixturenames}
        if needs_files and any(map(item.path.is_relative_to, FOLDERS_OF_PROCESSES)):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def cases():
    outside_cases()


# The tests make many small objects and few cycles, so the usual pace of collection is wasted.
gc.set_threshold(50_000)
