"""A client for one seat at one table. It survives a lost connection and a server's restart."""

import json
import random
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Self

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tenphases.client.links import Link
from tenphases.client.views import Json, read_view
from tenphases.engine.moves import Move
from tenphases.engine.refusals import IllegalMove, Refusal, excerpt
from tenphases.engine.view import View
from tenphases.proxies import CALL_FAULTS, http_client, proxy_for

_ANSWER_SECONDS = 10
_POLL_SECONDS = 1
_LONGEST_PAUSE_SECONDS = 5
_OVER = ("finished", "abandoned")


class _Unanswered(Exception):
    """Raised for a failure that may be temporary, so that the request is worth sending again."""


class Client:
    """A connection to one table on a server, through which a program plays one seat.

    `link` is the table's URL. Call `sit`, and then `play` a move for each view from `turns`. Pass
    the `token` of an earlier client to take its seat again.

    Raise `Refusal` if the link is wrong, or the server is too old or cannot be reached now. If the
    connection is lost later, every call waits until the server is back. `on_link` is called with
    False when the connection is lost, and with True when it returns.
    """

    def __init__(
        self,
        link: str,
        token: str | None = None,
        on_link: Callable[[bool], object] = lambda _: None,
    ) -> None:
        self.link, self.token = Link.parse(link), token
        self._on_link, self._failures = on_link, 0
        self._url = f"{self.link.server}/api/tables/{self.link.code}"
        self._http = http_client(self._url, _ANSWER_SECONDS)
        try:
            self.table: Json = self._first_call()
            """The table's state as the server last sent it, in the JSON of the HTTP API."""
            if "hand_hidden" not in self.table:
                raise Refusal("server_too_old")
        except Refusal:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. The seat is kept for a later client with the same `token`."""
        self._http.close()

    def sit(self, name: str, *, bot: bool = False) -> None:
        """Take a seat under `name` and set `token`, or keep the seat of the token already held.

        A link that moves a seat to this device takes that seat instead. With `bot`, the others see
        that a program plays. Raise `Refusal` if the server refuses, as for a full table.
        """
        if self.token is None:
            ticket, attempt = self.link.ticket, {"attempt": secrets.token_hex(16)}
            route = "/tickets/redeem" if ticket else "/seats"
            request = {"ticket": ticket} if ticket else {"name": name}
            self.token = self.call("POST", route, request | attempt)["token"]
        self.table = self.call("PUT" if bot else "DELETE", "/program")

    def turns(self) -> Iterator[View]:
        """Yield this seat's `View` whenever it has a move to make, until the game is over."""
        for _ in self.updates():
            while self.table["legal"] and (view := self.view()).legal:
                yield view

    def play(self, move: Move | str) -> None:
        """Send this seat's move, as a `Move` or its text. Raise `IllegalMove` if it is illegal.

        If the game has moved on or ended since `table` was fetched, the move is silently dropped.
        """
        ply = self.table["ply"]
        try:
            self.table = self.call("POST", "/moves", {"move": str(move), "ply": ply})
        except Refusal as refusal:
            if refusal.code not in ("stale_ply", "game_over"):
                raise
            self.table = self.call("GET")

    def view(self) -> View:
        """Fetch and return this seat's current `View`, as a bot in the seat would be given it.

        It is a spectator's view if the seat's hand is hidden. Raise `Refusal` if the game has not
        started.
        """
        while self.table["round"]:
            table, log = self.table, self.call("GET", "/log")["events"]
            self.table = self.call("GET")
            if self.table["version"] == table["version"]:  # so the log belongs to this table
                return read_view(self.table, log)
        raise Refusal("not_started")

    def updates(self) -> Iterator[Json]:
        """Yield the table's JSON now and after each change, until the game is over."""
        while True:
            for table in self._pushed():
                # Skip queued states older than ours. A server restored from a backup also goes
                # back in version, but the poll below catches that.
                if table["version"] >= self.table["version"]:
                    self.table = table
                    yield table
                if self.table["status"] in _OVER:
                    return
            # Polling finds out why the socket closed, and replaces it where none can be opened.
            self.table = self.call("POST", "/live", {"token": self.token})["table"]
            yield self.table
            if self.table["status"] in _OVER:
                return
            time.sleep(_POLL_SECONDS)

    def call(self, method: str, route: str = "", body: Json | None = None) -> Any:
        """Send a request to a route under this table's URL, such as "/log", and return its JSON.

        The request is sent again until it is answered, so it must be safe to repeat. Raise
        `Refusal` if the server refuses it.
        """
        while True:
            try:
                answer = self._send(method, route, body)
            except _Unanswered:
                if not self._failures:
                    self._on_link(False)
                self._failures += 1
                longest = min(self._failures / 2, _LONGEST_PAUSE_SECONDS)
                time.sleep(random.uniform(longest / 2, longest))
                continue
            if self._failures:
                self._failures = 0
                self._on_link(True)
            return answer

    def _pushed(self) -> Iterator[Json]:
        address = f"ws{self._url.removeprefix('http')}/live"
        # The same certificates as for its HTTP calls. A frozen Python may find none of its own.
        ssl = httpx.create_ssl_context() if address.startswith("wss:") else None
        # The server sends little while it waits for this seat, so the queue stays short.
        with (
            suppress(OSError, WebSocketException),
            connect(address, ssl=ssl, proxy=proxy_for(self._url), max_queue=1000) as socket,
        ):
            socket.send(json.dumps({"token": self.token}))
            for message in map(json.loads, socket):
                if message["type"] == "table":
                    yield message["table"]

    def _first_call(self) -> Any:
        try:
            return self._send("GET", "", None)
        except _Unanswered as error:
            address, reason = excerpt(self.link.server), str(error)
            if proxy := proxy_for(self._url):  # it may be the proxy that is down
                reason += f" (proxy {proxy.rpartition('/')[2].rpartition('@')[2]})"
            raise Refusal("no_server", address=address, reason=reason) from None

    def _send(self, method: str, route: str, body: Json | None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            answer = self._http.request(method, self._url + route, json=body, headers=headers)
            content: Any = answer.json() if answer.content else None
        except (*CALL_FAULTS, ValueError) as error:
            raise _Unanswered(excerpt(error, 200)) from None
        if answer.is_success:
            return content
        code = content.get("code") if isinstance(content, dict) else None
        if (
            code is None
            or answer.status_code == 429
            or (answer.is_server_error and code != "damaged")
        ):
            raise _Unanswered(f"HTTP {answer.status_code}")
        is_illegal = route == "/moves" and answer.status_code == 422
        refusal = (IllegalMove if is_illegal else Refusal)(code, **content["details"])
        refusal.add_note(content["message"])
        raise refusal
