"""A short game in Firefox and in WebKit, against a server and in the pocket edition."""

import re

import pytest
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.support.wait import WebDriverWait

from tests.browsers.drivers import firefox, webkit
from tests.pocket.sites import FileHost, seeded_site
from tests.servers import SeededServer
from tests.web.playing import bot_game
from tests.web.storage import seeding_script

PATIENCE = 60
MOVING = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
NOTE_FAULTS = """window.faults = [];
    addEventListener("error", ({message}) => faults.push(message));
    addEventListener("unhandledrejection", ({reason}) => faults.push(`${reason}`));"""
FIND_FIRST = """return arguments[0]
    .map((selector) => [selector, document.querySelector(selector)])
    .find(([, element]) => element)"""
# The first of these that is on the screen is the next thing to tap.
NEXT = [
    ".podium",
    "dialog[open]:not(.arriving) .sheet-actions .primary",
    "body:not(:has(dialog[open])) .board:not(.sending) .lit.advised",
    "body:not(:has(dialog[open], .advised)) .board.my-turn:not(.sending) [data-caption=Hint]",
]


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as running:
        running.command_executor.client_config.timeout = PATIENCE
        yield running


@pytest.fixture(params=["server", "pocket"])
def address(request, tmp_path):
    if request.param == "server":
        with SeededServer(tmp_path / "games.db") as server:
            yield server.url
    else:
        with FileHost(tmp_path).publish(seeded_site()) as host:
            yield host.url


def wait_for(browser, selector):
    wait = WebDriverWait(browser, PATIENCE, 0.05)
    return wait.until(lambda _: browser.find_elements("css selector", selector), selector)


def tap(browser, *selectors):
    """Tap the first that can be tapped, and return its selector."""

    def attempt(_):
        if found := browser.execute_script(FIND_FIRST, selectors):
            found[1].click()
        return found and found[0]

    return WebDriverWait(browser, PATIENCE, 0.05, MOVING).until(attempt, str(selectors))


def test_a_short_game_with_a_reload_to_its_replay(browser, address):
    browser.get(address)
    remember = seeding_script({"bot-game": bot_game("set4+run4", preset="classic")})
    browser.execute_script(remember + NOTE_FAULTS)
    tap(browser, ".door.plain"), tap(browser, ".sheet-actions .primary")
    tap(browser, "[aria-label=Menu]"), tap(browser, "dialog .segments button:nth-child(3)")
    tap(browser, "[aria-label=Close]")
    tap(browser, ".discard-pile.lit"), wait_for(browser, ".fresh")
    assert browser.execute_script("return faults") == []
    # A driver's own refresh would go round the service worker.
    browser.execute_script("document.body.replaceChildren(); location.reload()")
    assert len(wait_for(browser, ".hand .card")) == 11
    browser.execute_script(NOTE_FAULTS)
    while tap(browser, *NEXT) != ".podium":
        pass

    assert re.search("wins!|You won!", wait_for(browser, ".podium")[0].text)
    tap(browser, ".podium .plain")
    assert re.search(r"\d+%", wait_for(browser, ".accuracy")[0].text)
    tap(browser, ".look-back .segments button")
    assert len(wait_for(browser, ".replay-hand .face")) == 20
    assert browser.execute_script("return faults") == []
