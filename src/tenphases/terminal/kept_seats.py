"""Saving the secret token of each seat that `tenphases join` takes at a server's table.

With it, the player gets the same seat back on running the command again, or in a rematch.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tenphases.client import Client
from tenphases.rooms.limits import TOKENS_TO_TRY
from tenphases.terminal.files import replace_file
from tenphases.terminal.saves import saves_folder


@contextmanager
def seated(client: Client, name: str | None, bot: str | None, usual_name: str) -> Iterator[None]:
    """Seat the client at its table, and lock that seat against other processes during the block.

    Reuse a seat that an earlier run saved on this machine, if one matches and is not locked. If the
    table's link has a secret for moving a seat to this device, match by that secret. Otherwise
    match by `name` or, without one, by `bot`. With no match, take a new seat under `name`, or
    `usual_name` if that is None.
    """
    folder = saves_folder().with_name("seats") / _file_name(client.link.server)
    folder.mkdir(parents=True, exist_ok=True)
    ticket = client.link.ticket
    key, wanted = ("ticket", ticket) if ticket else ("name", name) if name else ("bot", bot)
    known = {kept["token"]: kept for kept in _kept_in(folder) if kept[key] == wanted}
    lock = None
    for place in client.call("POST", "/summary", {"tokens": [*known]})["places"]:
        with suppress(Timeout):
            lock = _locked(folder, client.link.code, place["token"])
            client.token = place["token"]
            break
    try:
        client.sit(name or usual_name, bot=bot is not None)
    finally:
        if client.token:
            # Keep the saved name and ticket, so that the earlier command still finds the seat.
            seat = known.get(client.token) or {"name": usual_name, "ticket": ticket}
            _keep(folder, {**seat, "name": name or seat["name"], "bot": bot, "token": client.token})
    lock = lock or _locked(folder, client.link.code, client.token or "")
    try:
        yield
    finally:
        lock.release()


def _file_name(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _locked(folder: Path, code: str, token: str) -> FileLock:
    lock = FileLock(folder / f"{_file_name(code + token)}.lock")
    lock.acquire(blocking=False)
    return lock


def _kept_in(folder: Path) -> list[dict[str, str | None]]:
    """Return the seats saved in the folder, the latest first. Unreadable files are left out."""
    kept = []
    for file in sorted(folder.glob("*.json"), key=os.path.getmtime, reverse=True)[:TOKENS_TO_TRY]:
        with suppress(OSError, ValueError, LookupError, TypeError):
            seat = json.loads(file.read_bytes())
            kept.append({key: seat[key] for key in ("token", "name", "bot", "ticket")})
    return kept


def _keep(folder: Path, seat: dict[str, str | None]) -> None:
    file = folder / f"{_file_name(seat['token'] or '')}.json"
    replace_file(file, json.dumps(seat).encode(), 0o600)  # whoever has the token sees the hand
