"""The admin routes for whoever runs the server. Each needs the admin secret as its token."""

import asyncio
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import FileResponse

from tenphases.engine.refusals import Refusal
from tenphases.rooms.base.json_types import from_json
from tenphases.rooms.base.request import Sharing
from tenphases.rooms.circles.game import GameRoom
from tenphases.server import limits
from tenphases.server.disk import Disk, backup_name
from tenphases.server.recovery import Found, find_room, latest_rooms, naming_of, people_in, recover
from tenphases.server.routes.request import bearer_token, state_of
from tenphases.server.store.database import describe
from tenphases.server.wire.answers import language_of
from tenphases.server.wire.bodies import body_like, json_in
from tenphases.text import explain


async def _check_secret(request: Request) -> None:
    state_of(request).operator.check(bearer_token(request))


router = APIRouter(
    prefix="/api/operator", tags=["The operator"], dependencies=[Depends(_check_secret)]
)


@dataclass
class DiskView:
    database: str
    free_megabytes: int
    is_nearly_full: bool
    backup_folder: str
    backups: int
    """How many daily backups there are."""
    backup_failure: str | None


@dataclass
class ComputerView:
    is_public: bool
    """Whether the server has a permanent public URL, and so needs no tunnel to the internet."""
    can_let_phones_in: bool
    home: list[str]
    """The URLs at which devices on the same home network can reach the server."""
    services: list[str]
    """The names of the tunnel services, such as Cloudflare, that can provide a public URL."""
    sharing: Sharing | None
    link: str | None
    tunnel_output: list[str]
    disk: DiskView | None


@dataclass
class TunnelToStart:
    service: str


@dataclass
class RoomOfPeople:
    kind: str
    code: str
    name: str | None
    """The name of a circle (a group of friends), or None for a table or a score pad."""
    changed_at: float
    players: list[str]
    """The names that identify the room: a game's players and bots, or a group's members."""
    people: list[str]
    """The names of those whose lost access can be restored. On a score pad, its scorekeeper."""
    is_deleted: bool


@dataclass
class RoomsOfPeople:
    rooms: list[RoomOfPeople]


@dataclass
class RoomSearch:
    typed: str = ""


@dataclass
class LostPlace:
    code: str
    name: str


@dataclass
class RecoveryLink:
    path: str


def _scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tenphases-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@router.get("")
def describe_computer(request: Request) -> ComputerView:
    """Say who can reach the server, and how its tunnel, disk and backups are doing."""
    state = state_of(request)
    addresses, tunnel = state.addresses, state.tunnel
    return ComputerView(
        is_public=addresses.public is not None,
        can_let_phones_in=state.listener.can_widen,
        home=addresses.home,
        services=[*state.sharing.services()],
        sharing=state.sharing.state,
        link=addresses.shared,
        tunnel_output=tunnel.last_words if tunnel else [],
        disk=_disk_view(state.disk, language_of(request.headers)) if state.disk else None,
    )


@router.post("/phones", status_code=204)
async def let_phones_in(request: Request) -> None:
    """Listen on the home network too, as `--lan` does, until the server stops."""
    await state_of(request).listener.widen()


@router.post("/tunnel", status_code=204, openapi_extra=body_like(TunnelToStart))
def start_tunnel(request: Request) -> None:
    """Give the server a public URL through the tunnel `service`, unless a tunnel is running."""
    state_of(request).sharing.start(from_json(TunnelToStart, json_in(request)).service)


@router.delete("/tunnel", status_code=204)
def stop_tunnel(request: Request) -> None:
    """Stop the tunnel, which ends its link."""
    state_of(request).sharing.stop()


@router.post("/rooms", openapi_extra=body_like(RoomSearch))
async def find_rooms(request: Request) -> RoomsOfPeople:
    """List the latest tables, score pads and groups of friends, each with its people.

    Given `typed`, a code or a link, list only the one that it names.
    """
    backend, typed = state_of(request).backend, from_json(RoomSearch, json_in(request)).typed
    latest = latest_rooms(backend, backend.store, limits.ROOMS_SHOWN_TO_OPERATOR)
    if not typed:
        return RoomsOfPeople([view async for each in latest if (view := _room_view(each))])
    if not (view := _room_view(await find_room(backend, typed))):
        raise Refusal("nobody_to_recover")
    return RoomsOfPeople([view])


@router.post("/recover", openapi_extra=body_like(LostPlace))
async def recover_place(request: Request) -> RecoveryLink:
    """Make a single-use link that lets the browser that opens it play as a locked-out person.

    `code` is their table, score pad or group, and `name` is their name there.
    """
    body = from_json(LostPlace, json_in(request))
    return RecoveryLink((await recover(state_of(request).backend, body.code, body.name))[1])


@router.post("/backup", response_class=FileResponse)
async def save_backup(
    request: Request, folder: Annotated[Path, Depends(_scratch_folder)]
) -> FileResponse:
    """Return a copy of the SQLite database, as `tenphases backup` makes it."""
    state, name = state_of(request), backup_name(date.today())
    if not state.disk:
        raise Refusal("backup_postgres")
    await state.backend.store.check_file()
    await asyncio.to_thread(state.disk.back_up_to, folder / name)
    return FileResponse(folder / name, filename=name, media_type="application/vnd.sqlite3")


@router.post("/stop", status_code=204)
async def stop_server(request: Request) -> None:
    """Stop the server, as Ctrl-C does."""
    state_of(request).listener.stop()


def _disk_view(disk: Disk, language: str) -> DiskView:
    failure = disk.backup_failure
    return DiskView(
        database=describe(disk.database),
        free_megabytes=disk.free_bytes() // 10**6,
        is_nearly_full=disk.is_nearly_full(),
        backup_folder=describe(disk.backup_folder),
        backups=len(disk.backups()),
        backup_failure=explain(language, failure) if failure else None,
    )


def _room_view(found: Found) -> RoomOfPeople | None:
    """Return a room's kind, code and people for the admin page, or None if damaged or empty."""
    if not (room := found.room) or not (people := people_in(room)):
        return None
    naming = naming_of(room)
    names = [*dict.fromkeys(name for name, _ in people)]
    players = room.brief().summary().players if isinstance(room, GameRoom) else None
    return RoomOfPeople(
        kind=room.kind,
        code=found.code,
        name=naming.name if naming else None,
        changed_at=found.changed_at,
        players=[each.name for each in players] if players else names,
        people=names,
        is_deleted=room.is_hidden,
    )
