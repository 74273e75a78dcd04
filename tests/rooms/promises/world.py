"""One circle on a backend in memory: it sends requests, causes mishaps and runs the checks."""

from collections import Counter
from contextlib import suppress

from tenphases.rooms.base.refusals import Unavailable
from tenphases.rooms.operations import OPERATIONS
from tests.rooms.memory import DAY, Crash, Memory, Process
from tests.rooms.promises import checks
from tests.rooms.promises.choices import Choices
from tests.rooms.promises.games import MOST_PLAYERS, Table
from tests.rooms.promises.presence import Presence

REPLACING = ("issue_", "replace_link", "change_seat", "change_player")
"""The operations whose repeat is stored, in place of what the first request did."""


class Outcome:
    """A request's result. It is true if the request has changed something."""

    def __init__(self, answer, has_changed):
        self.is_accepted, self._has_changed = answer.is_success, has_changed
        is_json = answer.content and "Content-Disposition" not in answer.headers
        self.json = answer.json() if is_json else None

    def __bool__(self):
        return self._has_changed

    def __getitem__(self, field):
        assert self.is_accepted, f"8: the repeat of a request is refused: {self.json}"
        return self.json[field]


class World(Choices):
    def __init__(self, seed):
        super().__init__(seed)
        self.memory = Memory(seed)
        self.presence, self.peer = Presence(self.memory), Process(self.memory)
        """The peer is a second process on the same disk, which only reads."""
        self.first_game = None
        self.mishap = None
        """What befalls the next request: "full", "crash" or "repeat"."""
        self.log, self.reached, self.refused = [], Counter(), Counter()
        self._seen, self._checked = {}, None

    # Asking

    def peek(self, kind, code, token=None):
        return self.memory.call("GET", f"/api/{kind}/{code}", is_present=False, **_bearing(token))

    def ask(self, name, game, token, body=None, *, may=None, must=False, **in_path):
        """Send that operation to a game, or with None to the circle, and return its `Outcome`.

        It `may` change something: by default, if the token is live. It `must` be accepted.
        """
        people, operation = self.people, OPERATIONS[name]
        holder = people and people.holder(token)
        code = game.code if game else people and people.circle_id
        if not game and people and people.naming and (must or self.chance(0.9)):
            code = people.naming.link
        path = operation.path.format(code=code, **in_path)
        must &= operation.reaches_hidden or not (game and game.deletion)
        mishap, self.mishap = self.mishap, None
        before = self._stored()
        answer = self._send(name, mishap, (operation.method, path, body), _bearing(token))
        outcome = Outcome(answer, self._stored() != before)
        refusal = None if answer.is_success else outcome.json["code"]
        self.log.append(f"{name} {path} {body} by {holder} {token} {mishap}: {refusal}")
        if refusal and mishap not in ("crash", "repeat"):
            assert not outcome, "8: a refused request has changed something"
        if outcome:
            assert holder is not None if may is None else may, "1, 4: the caller may not do that"
        assert not (must and refusal and not outcome), f"3, 7: it is refused: {refusal}"
        if people:
            self._note_answer(operation, token, path, answer)
        (self.refused if refusal and not outcome else self.reached)[name] += 1
        return outcome

    def _send(self, name, mishap, request, headers):
        memory, before = self.memory, self._stored()
        memory.disk.fault = mishap if mishap != "repeat" else None
        try:
            answer = memory.call(*request, **headers)
        except Crash:
            answer = None
            self.reached["a crash"] += 1
            self.restart()
        is_full, memory.disk.fault = mishap == "full" and not memory.disk.fault, None
        if is_full:
            self.reached["a full disk"] += 1
            assert (answer.status_code, self._stored()) == (503, before), "8: a full disk is hidden"
            self._checked = None
            self.check()
            return memory.call(*request, **headers)
        if answer is None or (mishap == "repeat" and answer.is_success):
            once, answer = self._stored(), memory.call(*request, **headers)
            assert name.startswith(REPLACING) or self._stored() == once, "8: it is done twice"
        return answer

    def _note_answer(self, operation, token, path, answer):
        people = self.people
        if phone := people.phone(token):
            is_counted = answer.is_success and operation.makes_present
            self.presence.note_call(
                phone.person, token, is_counted and people.state(token) == "live"
            )
            if suffix := token.partition("~")[2]:  # the companion calls for that person too
                self.presence.note_call(int(suffix), token, is_accepted=False)
        link = people.naming and people.naming.link
        if link and link in answer.text and link not in path:
            is_returning = answer.is_success and operation.name == "reclaim_member"
            assert is_returning or people.is_member(phone.person), "4: a guest learns the link"

    def _stored(self):
        return {code: len(rows) for code, rows in self.memory.disk.rows.items()}

    # Time

    def restart(self):
        self.memory.restart()
        self.presence.note_restart()
        self.peer = Process(self.memory)

    def close_socket(self, socket):
        sockets = self.presence.sockets
        _, token, _ = sockets.pop([each for *_, each in sockets].index(socket))
        self.presence.note_leaving(self.people.phone(token).person)
        socket.leave()

    def wait(self, seconds):
        """Turn the clock, and follow what bots and waiting claims do meanwhile."""
        memory, end = self.memory, self.memory.now + seconds
        self.log.append(f"wait {seconds}")
        for *_, socket in [*self.presence.sockets] if seconds > 1000 else ():
            self.close_socket(socket)
        memory.disk.fault = self.mishap if self.mishap != "repeat" else None
        while memory.wake_at <= end:
            try:
                with suppress(Unavailable):
                    memory.step()
            except Crash:
                self.restart()
            self.follow(is_by_bot=True)
        memory.disk.fault, memory.now = None, max(memory.now, end)
        if seconds >= DAY:
            self._erase_expired()

    def _erase_expired(self):
        people, rows = self.people, self.memory.disk.rows
        self.memory.erase_expired()
        kept = [g for g in self.games if not g.deletion or people.is_recent(g.deletion.at)]
        assert [g for g in self.games if g.code in rows] == kept, "3: the wrong games are erased"
        self.reached["an erased game"] += kept != self.games
        self.games = kept
        if people.circle_id not in rows:
            is_needed = people.naming or (people.deleted and people.is_recent(people.deleted_at))
            assert not (kept or is_needed), "3: a circle is erased too soon"
            self.people = None

    # Checking

    def follow(self, is_by_bot=False):
        """Bring the model up to date with new deals, bots' moves and claims that took effect."""
        stored, people = self._stored(), self.people
        changed = {code for code in stored if stored[code] != self._seen.get(code)}
        self._seen = stored
        if people.circle_id in changed:
            self._follow_claims()
        for game in self.games:
            if {game.code, people.circle_id} & changed:
                self._follow_game(game, is_by_bot)

    def _follow_claims(self):
        people = self.people
        approved = [each for each in people.claims.values() if each.approver is not None]
        states = checks.token_states(checks.front_page(self)) if approved else {}
        for claim in approved:
            if states.get(claim.phone.token) == "live":
                id_, is_open = claim.phone.person, claim in people.open_claims().values()
                assert is_open and people.is_approved(claim), "1: a dead approval takes effect"
                assert not self.presence.is_present(people.token_of(id_)), "2: they were not asked"
                people.hand_over(id_, claim.phone, claim.approver)
                self.reached["a handover"] += 1

    def _follow_game(self, game, is_by_bot):
        answer, old = self.peek(game.kind, game.code), game.shown
        assert answer.is_success == (not game.deletion), "3: a game is there or gone wrongly"
        if game.deletion:
            return
        game.note_shown(new := answer.json())
        if not isinstance(game, Table):
            return
        if is_by_bot and new["ply"] > old["ply"]:
            game.moved_by_bot.add(old["seats"][old["turn"]]["id"])
        if new["round"] > (old["round"] if old else 0):
            self.reached["a later round"] += new["round"] > 1
            self.reached["a tie-break"] += new["tie_break"]
            self.people.dealt |= {game.hand(id_): self.people.tick() for id_ in game.seats}
            self._deal_to_leavers(game)
            checks.check_deal(game)
            checks.check_phones(self, game, is_new_deal=True)
        if old and new["last_round"] != old["last_round"] and (game.late or game.out):
            checks.check_record(self, game)

    def _deal_to_leavers(self, table):
        """Let whoever has left see their seat's new hand, should they return to it."""
        people = self.people
        for seat_id in table.left:
            if (id_ := people.current(table.seats[seat_id])) is not None:
                own = people.phone(people.token_of(id_))
                for phone in [own] if own else people.phones.values():  # or any companion
                    phone.may_see.add(table.hand(seat_id))

    def _let_people_be_dealt_in(self):
        """Give the backend its moment to deal in again those who were taken back."""
        for table in self.games:
            if isinstance(table, Table) and table.owed and table.is_unfinished:
                self.mishap = None
                self.peek(table.kind, table.code), self.wait(0)
                is_full = len(table.staying) >= MOST_PLAYERS
                assert is_full or not table.owed, "3: taking a person back leaves them out"
                self.reached["an undone leaving"] += not is_full

    def check(self):
        self.follow()
        self._let_people_be_dealt_in()
        if self._checked == (state := (self._seen, self.memory.process, self.memory.now // 1)):
            return
        self._checked, page = state, checks.front_page(self)
        checks.check_tokens(self.people, page)
        checks.check_dead_tickets(self)
        checks.check_circle(self)
        checks.check_sockets(self)
        games = [each for each in self.games if not each.deletion]
        in_play = [g for g in games if isinstance(g, Table) and g.status == "playing"]
        for game in dict.fromkeys([*in_play[-2:], *self.random.sample(games, min(len(games), 1))]):
            self._follow_game(game, is_by_bot=False)
            checks.check_game(self, game, page)
            checks.check_phones(self, game)


def _bearing(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
