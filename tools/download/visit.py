"""What a player does at a running server, for the checks of a packaged game."""

import io
import json
import re
import zipfile
from typing import Any

import httpx
from websockets.sync.client import connect

_PATIENCE_SECONDS = 120


class Visitor:
    """A player at the server with this address. Each method raises if the server fails them."""

    def __init__(self, url: str) -> None:
        self._url = url

    def fetch_the_page(self) -> None:
        """Fetch the page, each file that it links to, and its words."""
        page = self._call("GET", "/").text
        static = re.findall(r"/static/\w+", page)[0]
        for link in [*re.findall(r'(?:href|src)="(/[^"]*)"', page), f"{static}/text/ru.json"]:
            assert self._call("GET", link).content, link

    def play_a_game(self) -> str:
        """Play a bot to the end, by the hints and over a socket. Return the table's path."""
        rules, settings = {"phases": ["set3", "run4"]}, {"pace": "instant"}
        asked = {"name": "Аня", "rules": rules, "settings": settings}
        made = self._call("POST", "/api/tables", asked).json()
        table, token = f"/api/tables/{made['code']}", made["token"]
        self._call("POST", f"{table}/seats", {"bot": "expert"}, token)
        self._call("POST", f"{table}/start", {}, token)
        with connect(f"ws{self._url.removeprefix('http')}{table}/live", proxy=None) as live:
            live.send(json.dumps({"token": token}))
            while (seen := json.loads(live.recv(_PATIENCE_SECONDS))["table"])["winner"] is None:
                if seen["legal"]:
                    move = self._call("GET", f"{table}/hint", None, token).json()["move"]
                    self._call("POST", f"{table}/moves", {"move": move, "ply": seen["ply"]}, token)
        assert self.winner_at(table) == seen["winner"]
        return table

    def winner_at(self, table: str) -> int:
        """Return the seat that won a finished game, as the server replays it from its record."""
        record = self._call("GET", f"{table}/record").json()
        return int(self._call("POST", "/api/records/summary", record).json()["winner"])

    def export_a_pad(self) -> None:
        """Score a round on a pad, and find a player's name in its Excel file."""
        made = self._call("POST", "/api/pads", {"players": ["Аня", "Boris"]}).json()
        pad, token = f"/api/pads/{made['code']}", made["token"]
        results = [{"opened": True, "points": 0}, {"opened": False, "points": 35}]
        self._call("PUT", f"{pad}/rounds/1", {"results": results}, token)
        book = self._call("GET", f"{pad}/export.xlsx", None, token)
        with zipfile.ZipFile(io.BytesIO(book.content)) as parts:
            assert "Аня" in parts.read("xl/sharedStrings.xml").decode()

    def _call(self, method: str, path: str, body: Any = None, token: str = "") -> httpx.Response:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Plain HTTP needs no certificates, and loading them would take most of each call.
        with httpx.Client(trust_env=False, verify=False, timeout=_PATIENCE_SECONDS) as client:
            answer = client.request(method, self._url + path, json=body, headers=headers)
        assert answer.is_success, f"{method} {path}: {answer.status_code} {answer.text}"
        return answer
