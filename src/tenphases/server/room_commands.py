"""`tenphases rooms`. It imports the database's code only when it runs."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tenphases.console import refusals_explained
from tenphases.server.commands import LANGUAGE, Database, PublicUrl
from tenphases.text import LANGUAGES, say

if TYPE_CHECKING:
    from tenphases.server.upkeep import Found, Upkeep


def _words(key: str, **arguments: Any) -> str:
    return say(LANGUAGE, f"rooms.{key}", **arguments)


rooms = typer.Typer(help=say(LANGUAGE, "command.rooms"), no_args_is_help=True)

Code = Annotated[str, typer.Argument(metavar="CODE", help=_words("flag.code"))]


@rooms.command("list", help=_words("command.list"))
def list_rooms(
    latest: Annotated[
        int, typer.Option("--latest", metavar="N", min=1, max=10**9, help=_words("flag.latest"))
    ] = 100,
    database: Database = None,
) -> None:
    with _upkeep(database) as upkeep:
        for found in upkeep.latest(latest):
            print(_line(found))
        count = upkeep.count()
    print(_words("count", shown=min(latest, count), all=count))


@rooms.command(help=_words("command.delete"))
def delete(
    code: Code,
    yes: Annotated[bool, typer.Option("--yes", "-y", help=_words("flag.yes"))] = False,
    database: Database = None,
) -> None:
    with _upkeep(database) as upkeep:
        print(_line(found := upkeep.find(code)))
        if not yes and sys.stdin.isatty() and not _agrees():
            raise typer.Exit(1)
        upkeep.delete(found.code)
    print(_words("deleted"))


@rooms.command(help=_words("command.recover"))
def recover(
    code: Code,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help=_words("flag.name"))] = None,
    database: Database = None,
    public_url: PublicUrl = None,
) -> None:
    from tenphases.server.wire.addresses import read_public_url

    with _upkeep(database) as upkeep:
        address = read_public_url(public_url) if public_url else upkeep.address()
        person, path = upkeep.recover(code, name)
    print(f"{person or _words('keeper')}: {address}{path}", _words("recovered"), sep="\n")


def _agrees() -> bool:
    typed = typer.prompt(_words("sure"), default="", show_default=False).strip().casefold()
    return any(typed in say(language, "typed.yes").split() for language in LANGUAGES)


@contextmanager
def _upkeep(database: str | None) -> Iterator["Upkeep"]:
    from tenphases.server.store.database import locate
    from tenphases.server.upkeep import upkeep_of

    with refusals_explained(LANGUAGE), upkeep_of(locate(database)) as upkeep:
        yield upkeep


def _line(found: "Found") -> str:
    from tenphases.rooms.game_room import GameRoom

    room, changed = found.room, time.strftime("%Y-%m-%d %H:%M", time.localtime(found.changed_at))
    if room is None:
        return f"{found.code:12}  {changed}  {_words('damaged')}"
    if isinstance(room, GameRoom):
        state = _words("over" if room.summary(found.code).status.is_over else "going_on")
    else:
        state = getattr(room, "name", "")
    kind, names = _words(f"kind.{room.kind}"), ", ".join(room.names)
    return f"{found.code:12}  {changed}  {kind}, {state}: {names}"
