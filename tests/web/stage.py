"""A real server and a real Chromium, with games dealt to order."""

import os
import re
import shutil
import time
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import httpx
from playwright.sync_api import expect, sync_playwright

from tenphases.engine.cards import format_cards
from tenphases.text import say
from tests.engine.positions import deck_of
from tests.servers import Server
from tests.web.storage import LESSONS, local_storage

# Not localhost, so that the page is no secure context: just as on home Wi-Fi.
HOST = "cards.test"
PHONE = (390, 844)
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LIMITS = {"ABSENCE_SECONDS": 1}
HASTY_LIMITS = LIMITS | {"CALL_GRACE_SECONDS": 1, "SOCKET_GRACE_SECONDS": 0.5}

expect.set_options(timeout=60_000)


def find_chromium():
    # The headless shell has no windows to draw, and takes a third less time.
    usual = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names = [os.environ.get("CHROMIUM"), *usual]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def open_stage(folder):
    deck = Path(folder) / "deck"
    paths = [str(Path(__file__).with_name("stacked")), os.environ.get("PYTHONPATH")]
    env = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "STACKED_DECK": str(deck)}
    with ExitStack() as stack:
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=find_chromium(), args=FLAGS)

        def stage_on(database, limits):
            flags = ("--public-url", f"http://{HOST}:{{port}}")
            server = Server(Path(folder) / database, *flags, env=env, limits=limits)
            stack.enter_context(server)
            http = httpx.Client(base_url=f"{server.url}/api/", trust_env=False, timeout=60)
            return Stage(server, browser, stack.enter_context(http), deck)

        @cache
        def hasty():
            """The same browser with a second server, where whoever is not looking is soon away."""
            other = stage_on("hasty.db", HASTY_LIMITS)
            other.faults = stage.faults
            return other

        stage = stage_on("games.db", LIMITS)
        stage.hasty = hasty
        yield stage


class Stage:
    def __init__(self, server, browser, http, deck):
        self.server, self.browser, self.http, self.deck = server, browser, http, deck
        self.url = f"http://{HOST}:{server.port}"
        self.faults = []

    def at(self, server):
        """Return a stage with the same browser, at another server's loopback address."""
        other = Stage(server, self.browser, None, None)
        other.url, other.faults = server.url, self.faults
        return other

    def api(self, method, path, token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = self.http.request(method, path, json=body or None, headers=headers)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def stack_deck(self, hands, up="", draws=""):
        """`hands` is by seat. Seat 0 deals, so seat 1 starts."""
        self.deck.write_text(format_cards(deck_of([*hands[1:], hands[0]], up, draws)))

    def table(self, names, bots=(), rules=None, **settings):
        return Table(self, names, bots, rules, {"pace": "instant"} | settings)

    def visit(
        self,
        path="/",
        *,
        language="en",
        size=PHONE,
        touch=True,
        remember=None,
        storage=None,
        script=None,
        **options,
    ):
        """A new browser. `remember` adds to what it knows: every first-game lesson.

        `storage` is instead all of its localStorage, as written.
        `script` runs in each page before the page's own.
        """
        storage = storage or local_storage({"taught": LESSONS} | (remember or {}))
        stored = [{"name": key, "value": value} for key, value in storage.items()]
        context = self.browser.new_context(
            base_url=self.url,
            locale=language,
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            storage_state={
                "cookies": [],
                "origins": [{"origin": self.url, "localStorage": stored}],
            },
            **{"reduced_motion": "reduce"} | options,
        )
        context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        context.on(
            "console",
            lambda line: "Content Security" in line.text and self.faults.append(line.text),
        )
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(path)
        return Visitor(page, language)

    def close_browsers(self):
        for context in self.browser.contexts:
            context.close()
        faults, self.faults[:] = [*self.faults], []
        assert faults == [], faults


class Table:
    """A table set up and played over HTTP."""

    def __init__(self, stage, names, bots, rules, settings):
        self.stage = stage
        made = stage.api("POST", "tables", name=names[0], rules=rules or {}, settings=settings)
        self.code, self.tokens = made["code"], [made["token"]]
        self.path = f"/t/{self.code}"
        for name in names[1:]:
            self.tokens.append(self.call("POST", "/seats", None, name=name)["token"])
        for name in bots:
            self.call("POST", "/seats", bot="normal", name=name)

    def call(self, method, route="", seat=0, /, **body):
        token = None if seat is None else self.tokens[seat]
        return self.stage.api(method, f"tables/{self.code}{route}", token, **body)

    def start(self, *hands, up="", draws=""):
        if hands:
            self.stage.stack_deck(hands, up, draws)
        self.call("POST", "/start")
        return self

    def state(self, seat=None):
        return self.call("GET", "", seat)

    def play(self, moves):
        """For whoever is on turn. A move may be just the beginning of a legal one."""
        for move in map(str.strip, moves.split(",")):
            state = self.state(turn := self.state()["turn"])
            whole = next((legal for legal in state["legal"] if legal.startswith(move)), move)
            self.call("POST", "/moves", turn, move=whole, ply=state["ply"])
        return self

    def wait_until(self, is_so):
        give_up = time.monotonic() + 60
        while not is_so(state := self.state()):
            assert time.monotonic() < give_up, state
            time.sleep(0.05)
        return state

    def visit(self, *seats, remember=None, **options):
        """A browser that holds these seats."""
        held = {"tokens": {self.code: [self.tokens[seat] for seat in seats]}}
        return self.stage.visit(self.path, remember=held | (remember or {}), **options)


class Visitor:
    """A page, addressed by the words that its player reads."""

    def __init__(self, page, language):
        self.page, self.language = page, language

    def words(self, key, /, **arguments):
        return say(
            self.language,
            key if key.startswith(("refusal.", "switch.")) else f"page.{key}",
            **arguments,
        )

    def button(self, key, /, **arguments):
        name = self.words(key, **arguments)
        if key in ("daily", "path", "puzzles"):  # a count may follow
            name = re.compile(f"^{name}")
        is_described = key.startswith(("door.", "level."))
        return self.top.get_by_role("button", name=name, exact=not is_described)

    def tap(self, key, /, **arguments):
        self.button(key, **arguments).tap()

    def sees(self, key, /, **arguments):
        expect(self.page.get_by_text(self.words(key, **arguments)).first).to_be_visible()

    def finished(self):
        """Open the list of finished games, from the front page."""
        self.tap("menu"), self.tap("finished_games")
        return self.top

    def is_called(self, name):
        """The front page's menu shows that name."""
        self.page.locator(".hero .icon-button").tap()
        expect(self.top.get_by_role("textbox")).to_have_value(name)
        self.page.keyboard.press("Escape")

    def unfinished(self):
        """The front page's games in progress, from its sheet if they do not all fit."""
        panel = self.page.locator(".unfinished")
        panel.wait_for()
        if not panel.locator("header button").count():
            return panel
        panel.locator("header button").tap()
        return self.page.locator("dialog[open]")

    def sees_winner(self, name):
        """The podium names them, unless they are the one person on this device."""
        winner = self.page.locator(".podium .ranking .won")
        expect(winner.locator(".name")).to_have_text(name)
        is_alone = self.page.locator(".ranking .mine").count() == 1
        is_me = is_alone and winner.and_(self.page.locator(".mine")).count()
        self.sees("you_won") if is_me else self.sees("wins", name=name)

    @property
    def top(self):
        """The open sheet if there is one, else the screen."""
        return self.page.locator("dialog[open], body:not(:has(dialog[open])) #screen")

    def card(self, card):
        return self.page.locator(f'.hand [data-card="{card}"]').first

    def anchor(self, name):
        return self.page.locator(f'[data-anchor="{name}"]')

    def hand(self):
        return self.page.locator(".hand .card").evaluate_all("all => all.map(c => c.dataset.card)")

    def is_at_ply(self, ply):
        expect(self.page.locator(f'.board[data-ply="{ply}"]:not(.sending)')).to_be_attached()
