"""SQL queries on the index tables, which find rooms and circles' games without replaying them."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, exists, func, select, union_all
from sqlalchemy.sql import Executable

from tenphases.rooms.base.store import Stage
from tenphases.server.store.schema import entries, listings, rooms, tallies

_GAMES = select(
    listings.c.code, listings.c.circle, listings.c.outline, rooms.c.turn, rooms.c.moved_at
).join(rooms, rooms.c.code == listings.c.code)
_NEWEST_FIRST = listings.c.made_at.desc(), listings.c.code.desc()


def versions(codes: Collection[str]) -> Executable:
    latest = select(func.max(entries.c.version)).where(entries.c.code == rooms.c.code)
    return select(rooms.c.code, latest.scalar_subquery()).where(rooms.c.code.in_(codes))


def codes_due(status: str, since: float, until: float) -> Executable:
    """Select the codes of the rooms that need to be loaded because something is due in them.

    These are rooms with `status` that last changed between `since` and `until`, and rooms whose
    `wake_at` is no later than `until`.
    """
    stalled = (rooms.c.status == status) & rooms.c.changed_at.between(since, until)
    parts = (select(rooms.c.code).where(each) for each in (stalled, rooms.c.wake_at <= until))
    return union_all(*parts)


def is_old(status: str, before: float) -> ColumnElement[bool]:
    has_games = exists().where(listings.c.circle == rooms.c.code)
    return (rooms.c.status == status) & (rooms.c.changed_at < before) & ~has_games


def games(
    circles: Collection[str], stages: Collection[Stage], count: int, start: int, since: float
) -> Executable:
    position = func.row_number().over(partition_by=listings.c.circle, order_by=_NEWEST_FIRST)
    ranked = (
        select(listings.c.code, position.label("position"))
        .where(listings.c.circle.in_([*circles]), listings.c.stage.in_([*map(str, stages)]))
        .where(listings.c.made_at >= since)
        .subquery()
    )
    page = _GAMES.join(ranked, ranked.c.code == listings.c.code)
    return page.where(ranked.c.position.between(start + 1, start + count)).order_by(*_NEWEST_FIRST)


def games_by_code(codes: Collection[str]) -> Executable:
    return _GAMES.where(listings.c.code.in_(codes))


def results(circle: str, since: float) -> Executable:
    is_won = _is_in(circle, since) & listings.c.result.is_not(None)
    return select(listings.c.code, listings.c.result).where(is_won)


def totals(circle: str, since: float) -> Executable:
    kept = select(tallies.c.body).where(tallies.c.code == circle).scalar_subquery()
    return select(func.count(), func.sum(listings.c.checksum), kept).where(_is_in(circle, since))


def _is_in(circle: str, since: float) -> ColumnElement[bool]:
    is_listed = listings.c.stage.in_([str(Stage.UNFINISHED), str(Stage.OVER)])
    return (listings.c.circle == circle) & is_listed & (listings.c.made_at >= since)
