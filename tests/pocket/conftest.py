import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.needs import lacking
from tests.pocket.sites import FileHost, Phone, pyodide_runtime, seeded_site
from tests.server.people import eventually
from tests.servers import free_port
from tests.web.stage import find_chromium


@pytest.fixture(scope="session")
def runtime():
    return pyodide_runtime()


@pytest.fixture(scope="package")
def chromium():
    if not find_chromium():
        lacking("Chromium", "sudo apt-get install chromium (or set CHROMIUM to a browser's path)")
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="session")
def site(runtime):
    return seeded_site(runtime)


@pytest.fixture(scope="session")
def port():
    """One for all the tests, since a browser keeps a site by its origin."""
    return free_port()


@pytest.fixture
def host(site, port, tmp_path):
    with FileHost(tmp_path / "host", port).publish(site) as running:
        yield running


@pytest.fixture(scope="session")
def visited_profile(tmp_path_factory):
    """Filled by the first test that needs it: a first visit takes most of a test's time."""
    return tmp_path_factory.mktemp("visited") / "profile"


@pytest.fixture
def new_phone(chromium, host, tmp_path):
    yield from checked(Phone(chromium, tmp_path / "profile", host.url), host)


@pytest.fixture
def phone(chromium, host, visited_profile, tmp_path):
    """It has the site already, and no games."""
    if not visited_profile.exists():
        first = Phone(chromium, tmp_path / "first", host.url).start()
        tab = first.installed()
        has_snapshot = f"caches.match('app-{tab.release()}/pocket/snapshot').then(Boolean)"
        eventually(lambda: tab.page.evaluate(has_snapshot))
        first.close()
        shutil.rmtree(first.profile / "Default" / "IndexedDB")
        first.profile.rename(visited_profile)
    profile = shutil.copytree(visited_profile, tmp_path / "profile", symlinks=True)
    yield from checked(Phone(chromium, profile, host.url), host)


def checked(phone, host):
    """Any error in a page's scripts fails the test, and so does a request to another origin."""
    yield phone.start()
    phone.close()
    assert phone.faults == []
    ours = (f"http://127.0.0.1:{host.port}/", f"http://cards.test:{host.port}/", "blob:")
    assert [url for url in phone.requests if not url.startswith(ours)] == []
