"""A table in memory: who is here, the turn timer, and the bots' turns."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tenphases.engine.moves import Open
from tenphases.engine.openings import best_opening
from tenphases.engine.view import View
from tenphases.server import limits
from tenphases.server.errors import Declined
from tenphases.server.rooms.picture import Picture
from tenphases.server.rooms.room import Room
from tenphases.server.rooms.watcher import Watcher
from tenphases.server.tables.presence import SPECTATOR, Presence, Sighting
from tenphases.server.tables.seating import SECONDS_PER_ACTION
from tenphases.server.tables.table import Table
from tenphases.server.tables.table_json import Scene, table_picture
from tenphases.server.tables.thinking import bot_move

if TYPE_CHECKING:
    from tenphases.server.rooms.registry import Rooms

STAND_IN_LEVEL = "normal"


class TableRoom(Room[Table]):
    journal_type = Table
    scene: Scene

    def __init__(self, code: str, rooms: "Rooms") -> None:
        super().__init__(code, rooms)
        self._presence = Presence(time.time())
        self._best_opening: Open | None = None
        self._bot_due = math.inf
        self._clock_since: float | None = None
        """Since when somebody has been here with nobody holding the game up."""
        self._told: frozenset[Sighting] | None = None
        self._tell_by = 0.0

    def seen_with(self, key: str | None) -> bytes:
        deadline = self.scene.deadline
        left = b"null" if deadline is None else b"%.1f" % max(deadline - time.time(), 0)
        return self.picture.seen_with(key, b',"time_left":' + left)

    def note_call(self, key: str | None) -> None:
        seat_id = self.picture.holders.get(key or "", SPECTATOR)
        if self._presence.linger(seat_id, time.time() + limits.CALL_GRACE_SECONDS):
            self.nudge()
            # The caller's own answer must not say that they are away.
            if self._journal and not self._lock.locked():
                self._show(self._journal)

    def unwatch(self, watcher: Watcher) -> None:
        super().unwatch(watcher)
        self._presence.linger(self._seat_of(watcher), time.time() + limits.SOCKET_GRACE_SECONDS)
        self.nudge()

    def hear(self, news: dict[str, Any]) -> None:
        if "here" not in news:
            return super().hear(news)
        now = time.time()
        self._presence.hear(news["process"], map(tuple, news["here"]), now)
        if news["asking"]:
            self._tell_by = 0.0
        elif news["clock_since"] and now < self._presence.unsure_until:
            self._clock_since = min(self._clock_since or now, news["clock_since"])
        return self.nudge()

    async def _prepare(self, table: Table) -> None:
        self._best_opening = None
        game, seat = table.game, table.on_turn
        if game and seat and not seat.bot and Open in map(type, game.legal_moves()):
            view, turns = game.view(game.turn), self._rooms.workers.turns
            with suppress(Declined):  # a worker has died, and any opening will do
                self._best_opening = await turns.run(
                    best_opening, view.hand, view.phase, view.melds
                )

    def _draw(self, table: Table, now: float) -> Picture:
        local = self._presence.local(((self._seat_of(w), w.seen) for w in self.watchers), now)
        scene = self._scene(table, local | self._presence.remote(now), now)
        self._bot_due = self._when_a_bot_moves(table, scene)
        self._tell_other_processes(local, now)
        if table.version == self._shown_version and scene == self.scene:
            return self.picture
        self.scene = scene
        return table_picture(self.code, table, scene, self._best_opening)

    def _scene(self, table: Table, sightings: frozenset[Sighting], now: float) -> Scene:
        people = frozenset(table.keys)
        here = {seat for seat, _ in sightings} if now >= self._presence.unsure_until else people
        reading: frozenset[int] = frozenset()
        if table.on_turn and now < table.round_ended + limits.SUMMARY_SECONDS:
            reading = people.intersection(
                seat for seat, seen in sightings if seen is not None and seen < table.rounds_over
            )
        running = sightings and not reading
        self._clock_since = min(self._clock_since or now, now) if running else None

        deadline = None
        seat, timer = table.on_turn, table.settings.timer
        if timer and self._clock_since and seat and seat.id in people - table.stand_ins:
            deadline = max(table.turn_started, self._clock_since) + timer
        return Scene(people - here, reading, tuple(table.open_claims()), deadline)

    def _when_a_bot_moves(self, table: Table, scene: Scene) -> float:
        """Stand-ins and the timer need someone here, so an empty table stops at a person's turn."""
        seat = table.on_turn
        if seat is None or scene.waiting_for:
            return math.inf
        due = max(table.moved_at, self._clock_since or 0) + SECONDS_PER_ACTION[table.settings.pace]
        if not seat.bot and not (seat.id in table.stand_ins and self._clock_since):
            due = max(due, scene.deadline or math.inf)
        # The process that wrote last goes on; the others step in only if it fails to.
        return due if self._wrote_last else due + limits.TAKEOVER_SECONDS

    def _moments(self, table: Table) -> Iterator[float]:
        now = time.time()
        yield self._bot_due
        yield from (moment for moment in self._presence.lapses() if moment > now)
        yield from (claim.expires for claim in table.open_claims().values())
        if self.scene.waiting_for:
            yield table.round_ended + limits.SUMMARY_SECONDS
        if self._told:
            yield self._tell_by

    async def _act(self) -> None:
        if time.time() >= self._bot_due and (turn := await self.read(self._bot_turn)):
            level, view = turn
            move = await self._rooms.workers.turns.run(bot_move, level, view)

            def play(table: Table) -> None:
                if self._is_bot_turn(table) and table.started_game().ply == view.ply:
                    table.play(move, bot=level)

            await self.change(play)

    def _bot_turn(self, table: Table) -> tuple[str, View] | None:
        if not (self._is_bot_turn(table) and table.on_turn):
            return None
        game = table.started_game()
        return table.on_turn.bot or STAND_IN_LEVEL, game.view(game.turn)

    def _is_bot_turn(self, table: Table) -> bool:
        return time.time() >= self._when_a_bot_moves(table, self.scene)

    def _seat_of(self, watcher: Watcher) -> int:
        return self.picture.holders.get(watcher.key or "", SPECTATOR)

    def _tell_other_processes(self, local: frozenset[Sighting], now: float) -> None:
        if self._rooms.store.gossips and (local != self._told or (local and now >= self._tell_by)):
            news = {"here": [*local], "asking": self._told is None}
            self._rooms.store.tell(self.code, **news, clock_since=self._clock_since)
            self._told, self._tell_by = local, now + limits.HEARTBEAT_SECONDS
