"""A circle's page, from its people and from the index of its games. No game is replayed."""

import json
from dataclasses import replace

from tenphases.rooms import limits
from tenphases.rooms.circles.circle import Roster
from tenphases.rooms.circles.live import LiveCircle
from tenphases.rooms.circles.tally import Tally, tally_of
from tenphases.rooms.circles.views import CircleView
from tenphases.rooms.json_types import from_json, to_json, write_json
from tenphases.rooms.summaries import CircleIndex, GameSummary, Result, Totals

_TALLY_FORMAT = 1
"""Raise it when a tally is counted or written differently, so that kept ones are redone."""


async def circle_view(
    live: LiveCircle, index: CircleIndex, token_hash: str | None, now: float, start: int
) -> CircleView:
    people, roster, page = live.people(token_hash, now), live.roster, limits.LISTED_GAMES
    totals = await index.totals(live.code)
    tally, count = await _tally(index, roster, totals), totals.games
    members = {each.id: each for each in people.members}
    for score in tally.scores:
        members[score.member] = replace(members[score.member], games=score.games, wins=score.wins)
    return CircleView(
        **vars(replace(people, members=[*members.values()])),
        streak=tally.streak,
        records=tally.records,
        in_play=await games_of(index, roster, 0, page, unfinished_only=True),
        games=await games_of(index, roster, start, page, unfinished_only=False),
        game_count=count,
        next=start + page if start + page < count else None,
    )


async def games_of(
    index: CircleIndex, roster: Roster, start: int, count: int, *, unfinished_only: bool
) -> list[GameSummary]:
    """With each member as they are now, whenever the game was listed."""
    games = []
    for code, written in await index.summaries(roster.circle, start, count, unfinished_only):
        game = from_json(GameSummary, json.loads(written))
        game.code, game.winner = code, roster.present_id(game.winner)
        for player in game.players:
            player.member = roster.present_id(player.member)
            if player.member is not None:
                player.look = roster.members[player.member].look
        games.append(game)
    return games


async def _tally(index: CircleIndex, roster: Roster, totals: Totals) -> Tally:
    """It is worked out only when a result, or who is who, has changed."""
    source = repr(
        (_TALLY_FORMAT, totals.checksum, sorted(roster.members), sorted(roster.merged.items()))
    )
    if totals.tally and (kept := json.loads(totals.tally))["source"] == source:
        return from_json(Tally, kept)
    rows = await index.results(roster.circle)
    tally = tally_of([(code, Result(*json.loads(written))) for code, written in rows], roster)
    await index.keep_tally(roster.circle, write_json({"source": source, **to_json(tally)}))
    return tally
