"""A circle's page, from its people and from the index of its games. No game is replayed."""

import json
from dataclasses import replace

from tenphases.rooms import limits
from tenphases.rooms.circles.circle import Roster
from tenphases.rooms.circles.live import LiveCircle
from tenphases.rooms.circles.tally import Tally, tally_of
from tenphases.rooms.circles.views import CircleView
from tenphases.rooms.json_types import from_json
from tenphases.rooms.summaries import CircleIndex, GameSummary, Result


async def circle_view(
    live: LiveCircle, index: CircleIndex, token_hash: str | None, now: float, start: int
) -> CircleView:
    people, roster, page = live.people(token_hash, now), live.roster, limits.LISTED_GAMES
    count, checksum = await index.totals(live.code)
    tally = await _tally(live, index, roster, checksum)
    members = [replace(m, games=tally.games[m.id], wins=tally.wins[m.id]) for m in people.members]
    return CircleView(
        **vars(replace(people, members=members)),
        streak=tally.streak,
        records=[*tally.records.values()],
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


async def _tally(
    live: LiveCircle, index: CircleIndex, roster: Roster, checksum: int | None
) -> Tally:
    source = checksum, {*roster.members}, roster.merged
    if live.tally and checksum is not None and live.tally[0] == source:
        return live.tally[1]
    rows = await index.results(live.code)
    tally = tally_of([(code, Result(*json.loads(written))) for code, written in rows], roster)
    live.tally = source, tally
    return tally
