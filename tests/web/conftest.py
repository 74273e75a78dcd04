import pytest

from tests.needs import lacking
from tests.web.stage import find_chromium, open_stage


@pytest.fixture(scope="package")
def shared_stage(tmp_path_factory):
    if not find_chromium():
        lacking("Chromium", "sudo apt-get install chromium (or set CHROMIUM to a browser's path)")
    with open_stage(tmp_path_factory.mktemp("web")) as stage:
        yield stage


@pytest.fixture
def stage(shared_stage):
    """After each test its browsers close, and any error in a page's scripts fails it."""
    yield shared_stage
    shared_stage.close_browsers()
