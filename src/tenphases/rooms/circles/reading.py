"""Building a named circle's views from its people and the store's index, replaying no game."""

import json
from collections.abc import Collection, Sequence

from tenphases.rooms import limits
from tenphases.rooms.base.json_types import from_json, to_json, write_json
from tenphases.rooms.base.refusals import NotFound
from tenphases.rooms.base.request import Visit
from tenphases.rooms.base.room import Caller
from tenphases.rooms.base.store import ListedGame, Stage, Totals
from tenphases.rooms.circles.circle import Circle, Naming
from tenphases.rooms.circles.member_results import games_of, rivalries, sticking_phase
from tenphases.rooms.circles.results import Result, read_result
from tenphases.rooms.circles.summaries import Brief, GameSummary
from tenphases.rooms.circles.tally import Score, Tally, counted_as, tally_of
from tenphases.rooms.circles.views import (
    CircleView,
    DepartedView,
    MemberClaimView,
    MemberHandoverView,
    MemberResultsView,
    MemberView,
    RecentGameView,
    claim_views,
    handover_views,
    notice_views,
    person_view,
)
from tenphases.rooms.games.head_starts import suggested_head_start

RECENT_GAMES = 5

_TALLY_FORMAT = 3
"""The version of a circle's cached statistics. Increase it when their counting or form changes."""


async def circle_view(visit: Visit[Circle], start: int = 0) -> CircleView:
    store, code, page = visit.request.backend.store, visit.room.code, limits.LISTED_GAMES
    since, counted = await visit.read(lambda circle, _: (_named(circle).since, counted_as(circle)))
    totals = await store.totals(code, since)
    tally = await _tally(visit, since, counted, totals)
    in_play = await store.games([code], [Stage.UNFINISHED], page, 0, since)
    games = await store.games([code], [Stage.UNFINISHED, Stage.OVER], page, start, since)
    deleted = await store.games([code], [Stage.DELETED], page, 0, since)
    await visit.room.catch_up()  # so that the circle has everyone whom those games name

    def view(circle: Circle, caller: Caller) -> CircleView:
        asker, now = circle.holder(caller.token_hash), caller.now
        members = [each.id for each in circle.listed_members]
        member = asker.id if asker and asker in circle.members else None
        scores = {each.member: each for each in tally.scores}
        guests = [p for p in circle.people.values() if p.token_hash and not circle.is_member(p.id)]
        return CircleView(
            code=circle.link or "",
            id=circle.code,
            version=circle.version,
            name=_named(circle).name,
            member=member,
            founder=circle.founder,
            screen=circle.screen,
            members=[_member_view(circle, scores.get(id_) or Score(id_)) for id_ in members],
            guests=[person_view(each) for each in guests if not each.departure],
            departed=_departed(circle, now),
            claims=[
                MemberClaimView(**vars(each), member=each.person)
                for each in claim_views(circle, circle.people, now)
            ],
            handovers=[
                MemberHandoverView(**vars(each), member=each.person)
                for each in handover_views(circle, members, now)
            ],
            notices=notice_views(circle, circle.notices.values(), now),
            streak=tally.streak,
            records=tally.records,
            in_play=[each for each in _summaries(in_play, circle) if not each.status.is_over],
            games=_summaries(games, circle),
            deleted_games=_summaries(deleted, circle) if member == circle.founder else [],
            game_count=totals.games,
            next=start + page if start + page < totals.games else None,
        )

    return await visit.read(view)


async def member_results(visit: Visit[Circle], member: int) -> MemberResultsView:
    since, counted = await visit.read(lambda circle, _: (_named(circle).since, counted_as(circle)))
    if member not in counted.values():
        raise NotFound("no_such_member")
    games = games_of(member, await _results(visit, since), counted)
    recent, started_ahead = games[:RECENT_GAMES], [each for each in games if each.head_start]
    found = await visit.request.backend.store.games_by_code([each.code for each in recent])
    await visit.room.catch_up()
    summaries = await visit.read(lambda circle, _: {s.code: s for s in _summaries(found, circle)})
    return MemberResultsView(
        rivals=rivalries(member, games, counted),
        recent=[
            RecentGameView(summaries[each.code], each.place, each.result.players)
            for each in recent
            if each.code in summaries
        ],
        stuck_on=sticking_phase(games),
        head_start_games=len(started_ahead),
        head_start_wins=sum(each.place == 1 for each in started_ahead),
    )


async def busy_people(visit: Visit[Circle]) -> Collection[int]:
    """Return the ids of everyone who is involved in one of the circle's unfinished games.

    That is each game's players, those whose phones they play on, and its scorekeeper or creator.
    """
    store, code = visit.request.backend.store, visit.room.code
    games = await store.games([code], [Stage.UNFINISHED], limits.CIRCLE_GAMES)
    await visit.room.catch_up()

    def busy(circle: Circle, _: Caller) -> Collection[int]:
        seatings = [Brief(each, circle).seating for each in games]
        people = {s.keeper.id if s.keeper else s.maker for s in seatings}
        people |= {who for s in seatings for seat in s.seats for who in (seat.person, seat.phone)}
        return {each for each in people if each is not None}

    return await visit.read(busy)


def _named(circle: Circle) -> Naming:
    if circle.naming is None:
        raise NotFound("no_such_room")
    return circle.naming


def _summaries(games: Sequence[ListedGame], circle: Circle) -> list[GameSummary]:
    return [Brief(each, circle).summary() for each in games]


def _member_view(circle: Circle, score: Score) -> MemberView:
    person = circle.people[score.member]
    return MemberView(
        id=person.id,
        name=person.name,
        look=person.look,
        phone=bool(person.token_hash),
        games=score.games,
        wins=score.wins,
        expected_wins=score.expected_wins,
        head_start=person.head_start,
        suggested_head_start=suggested_head_start(score.even_start, person.head_start),
        vouchers=[each.id for each in circle.vouchers(person)],
    )


def _departed(circle: Circle, now: float) -> list[DepartedView]:
    return [
        DepartedView(
            each.id, each.name, gone.into.id if gone.into else None, gone.at + limits.UNDO_SECONDS
        )
        for each in circle.people.values()
        if (gone := each.departure) and limits.is_undoable(gone.at, now)
        if circle.is_member(each.id) or not gone.into
    ]


async def _tally(
    visit: Visit[Circle], since: float, counted: dict[int, int], totals: Totals
) -> Tally:
    """Return the circle's statistics, from the cache unless a result or its members changed."""
    store, code = visit.request.backend.store, visit.room.code
    source = repr((_TALLY_FORMAT, totals.checksum, since, sorted(counted.items())))
    if totals.tally and (kept := json.loads(totals.tally))["source"] == source:
        return from_json(Tally, kept)
    tally = tally_of(await _results(visit, since), counted)
    await store.keep_tally(code, write_json({"source": source, **to_json(tally)}))
    return tally


async def _results(visit: Visit[Circle], since: float) -> list[tuple[str, Result]]:
    rows = await visit.request.backend.store.results(visit.room.code, since)
    return [(game, read_result(written)) for game, written in rows]
