"""A pad in memory, and its JSON. Nothing on a pad is secret."""

from tenphases.engine.standings import next_dealer
from tenphases.server.game_json import Json, standings_json
from tenphases.server.pads.pad import KEEPER, Pad
from tenphases.server.rooms.picture import Picture, fields
from tenphases.server.rooms.room import Room


class PadRoom(Room[Pad]):
    journal_type = Pad

    def seen_with(self, key: str | None) -> bytes:
        """A keeper who has handed the pad on becomes a reader like any other."""
        return self.picture.seen_with(key if key in self.picture.private else None)

    def _draw(self, pad: Pad, now: float) -> Picture:
        if pad.version == self._shown_version:
            return self.picture
        key = pad.keys[KEEPER]
        private = {None: fields({"keeper": False}), key: fields({"keeper": True})}
        return Picture(fields(_pad_json(self.code, pad)), private, {key: KEEPER})


def _pad_json(code: str, pad: Pad) -> Json:
    tally = pad.tally()
    races, race = tally.races, tally.races[-1]
    playing = race.tied or [seat for seat in race.seats if seat not in pad.left]
    return {
        "code": code,
        "version": pad.version,
        "rules": pad.rules.to_json(),
        "scored": pad.rules.scored,
        "players": [
            {"name": name, "playing": seat in playing, "left": seat in pad.left}
            for seat, name in enumerate(pad.players)
        ],
        "standings": standings_json(race.standings),
        "winner": race.winner,
        "tied": race.tied,
        "dealer": next_dealer(tally.dealer, playing),
        "next_round": len(pad.rounds) + 1,
        "next_pad": pad.rematch,
        "question": tally.question,
        "rounds": [
            {
                "results": [*played.results, *[None] * (len(pad.players) - len(played.results))],
                "first": played.first,
                "out": played.out,
                "standings": standings_json(races[min(number, len(races) - 1)].standings),
                "tie_break": number <= len(races) and bool(races[number - 1].tied),
                "ignored": number >= len(races),
            }
            for number, played in enumerate(pad.rounds, 1)
        ],
    }
