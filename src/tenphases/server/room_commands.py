"""The `tenphases rooms` commands, which list and delete games and restore people's access.

They import the database's code only when they run.
"""

import sys
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tenphases.console import refusals_explained
from tenphases.server.commands import LANGUAGE, Database, PublicUrl
from tenphases.text import LANGUAGES, say

if TYPE_CHECKING:
    from tenphases.server.recovery import Found
    from tenphases.server.upkeep import Upkeep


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
    async def work(upkeep: "Upkeep") -> None:
        async for found in upkeep.latest(latest):
            print(_line(found))
        count = await upkeep.count()
        print(_words("count", shown=min(latest, count), all=count))

    _run(database, work)


@rooms.command(help=_words("command.delete"))
def delete(
    code: Code,
    yes: Annotated[bool, typer.Option("--yes", "-y", help=_words("flag.yes"))] = False,
    database: Database = None,
) -> None:
    async def work(upkeep: "Upkeep") -> None:
        print(_line(found := await upkeep.find(code)))
        if not yes and sys.stdin.isatty() and not _agrees():
            raise typer.Exit(1)
        await upkeep.delete(found)
        print(_words("deleted"))

    _run(database, work)


@rooms.command(help=_words("command.recover"))
def recover(
    code: Code,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help=_words("flag.name"))] = None,
    database: Database = None,
    public_url: PublicUrl = None,
) -> None:
    from tenphases.server.wire.addresses import read_public_url

    async def work(upkeep: "Upkeep") -> None:
        address = read_public_url(public_url) if public_url else upkeep.address()
        person, path = await upkeep.recover(code, name)
        print(f"{person}: {address}{path}", _words("recovered"), sep="\n")

    _run(database, work)


def _agrees() -> bool:
    typed = typer.prompt(_words("sure"), default="", show_default=False).strip().casefold()
    return any(typed in say(language, "typed.yes").split() for language in LANGUAGES)


def _run(database: str | None, work: Callable[["Upkeep"], Awaitable[None]]) -> None:
    import asyncio

    from tenphases.server.store.database import locate
    from tenphases.server.upkeep import upkeep_of

    async def run() -> None:
        async with upkeep_of(locate(database)) as upkeep:
            await work(upkeep)

    with refusals_explained(LANGUAGE):
        asyncio.run(run())


def _line(found: "Found") -> str:
    from tenphases.rooms.circles.circle import Circle
    from tenphases.rooms.circles.game import GameRoom

    room, changed = found.room, time.strftime("%Y-%m-%d %H:%M", time.localtime(found.changed_at))
    if isinstance(room, GameRoom):
        summary = room.brief().summary()
        state = _words("over" if summary.status.is_over else "going_on")
        names = [each.name for each in summary.players]
    elif isinstance(room, Circle):
        state, names = room.naming.name if room.naming else "", [each.name for each in room.members]
    else:
        return f"{found.code:12}  {changed}  {_words('damaged')}"
    kind, state = _words(f"kind.{room.kind}"), _words("is_deleted") if room.is_hidden else state
    return f"{found.code:12}  {changed}  {kind}, {state}: {', '.join(names)}"
