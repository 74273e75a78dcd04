import pytest
from playwright.sync_api import sync_playwright

from tenphases.pocket.runtime import runtime_files
from tests.needs import PYODIDE, lacking
from tests.pocket.sites import FileHost, Phone, seeded_site
from tests.web.stage import find_chromium


@pytest.fixture(scope="session")
def runtime():
    if not PYODIDE.exists():
        lacking("Pyodide", "npm ci")
    return runtime_files(PYODIDE)


@pytest.fixture(scope="package")
def chromium():
    if not find_chromium():
        lacking("Chromium", "sudo apt-get install chromium (or set CHROMIUM to a browser's path)")
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture
def host(runtime, tmp_path):
    with FileHost(tmp_path / "host").publish(seeded_site(runtime)) as running:
        yield running


@pytest.fixture
def phone(chromium, host, tmp_path):
    """Any error in a page's scripts fails the test, and so does a request to another origin."""
    running = Phone(chromium, tmp_path / "profile", host.url).start()
    yield running
    running.close()
    assert running.faults == []
    ours = (f"http://127.0.0.1:{host.port}/", f"http://cards.test:{host.port}/", "blob:")
    assert [url for url in running.requests if not url.startswith(ours)] == []
