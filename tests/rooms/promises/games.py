"""A circle's tables and pads, as they must be after the requests that were accepted."""

from typing import NamedTuple

MOST_PLAYERS = 7


class Harm(NamedTuple):
    """An ending or a deletion."""

    at: float
    by: int


class Keeping(NamedTuple):
    person: int
    passed_by: tuple = ()
    """Each person who passed the pad on, with the tick. Taking one of them back undoes it."""


class Game:
    def __init__(self, people, code, maker=None):
        self.people, self.code, self.maker, self.made = people, code, maker, people.tick()
        self.seats = {}
        """By seat id, the person who sat down there."""
        self.deletion = self.ending = None
        self.notices = {}
        self.shown = None
        """What a spectator was last shown."""

    @property
    def players(self):
        return {*map(self.holder, self.seats)} - {None}

    @property
    def is_unfinished(self):
        return not (self.deletion or self.ending) and self.shown["winner"] is None

    def holder(self, seat_id):
        return self.people.current(self.seats.get(seat_id))

    def actor(self, token):
        return self.people.holder(token)

    def is_overseen_by(self, id_):
        return id_ == self.people.founder and self.people.naming is not None

    def powers(self, id_):
        """Return what that person may do to the game, apart from playing or standing in as host."""
        owner, founder = self.shown_owner, self.people.founder
        harm = self.deletion or self.ending
        has = {
            "host": self.is_run_by(id_),
            "end": self.is_run_by(id_) or self.is_overseen_by(id_),
            "delete": self.may_be_deleted_by(id_) or self.is_overseen_by(id_),
            "restore": harm and self.people.is_recent(harm.at) and id_ in (owner, founder, harm.by),
            "take_over": self.kind == "pads" and id_ == founder and not self.is_run_by(id_),
        }
        return {power for power in has if has[power] and id_ is not None}

    def note_playing(self, token):
        """Let this game's people vouch for whoever has just played in person."""
        if "~" not in token:
            self.people.persons[self.people.holder(token)].played_with |= self.players

    def tell(self, kind, id_, by):
        self.notices[kind, id_, by] = self.people.memory.now


class Table(Game):
    kind = "tables"

    def __init__(self, people, code, maker=None, is_screen=False):
        super().__init__(people, code, maker)
        self.is_screen = is_screen
        self.left = {}
        """By seat id, the tick at which its person left."""
        self.moved_in_person, self.moved_by_bot = set(), set()
        self.late, self.out = set(), set()
        """The ids of the seats that were taken in play, and of those not to be dealt in."""
        self.requests = {}
        """By each person who has asked to join, the id of any seat that they wished for."""

    @property
    def status(self):
        return self.shown["status"]

    @property
    def screen(self):
        """The big screen that has made the table, or a table that this is a rematch of."""
        return self.people.current(self.maker) if self.is_screen else None

    @property
    def owner(self):
        """The earliest person, or None where a companion or a merge makes that unclear."""
        if self.screen is not None:
            return self.screen
        held = [id_ for id_ in map(self.holder, sorted(self.seats)) if id_ is not None]
        is_clear = held and held.count(held[0]) == 1 and self.people.token_of(held[0])
        return held[0] if is_clear else None

    @property
    def shown_owner(self):
        owner = self.shown["owner"]
        return self.screen if owner is None else self.shown["seats"][owner]["person"]

    @property
    def always_advances(self):
        return self.shown["rules"]["always_advance"]

    @property
    def most_head_start(self):
        return 0 if self.always_advances else len(self.shown["rules"]["phases"]) - 1

    @property
    def staying(self):
        return [seat for seat in self.shown["seats"] if seat["id"] not in self.out]

    @property
    def waiting(self):
        """The people whose requests the host should see."""
        present = (id_ for id_ in self.requests if id_ in self.people.present)
        return [id_ for id_ in present if self.shown["offer"] and not self.seat_named(id_)]

    @property
    def owed(self):
        """The ids of the seats that taking a person back has to deal in again."""
        return {id_ for id_ in self.out & self.left.keys() if self.holder(id_) is not None}

    @property
    def is_alone(self):
        return sum(seat["id"] in self.seats for seat in self.shown["seats"]) == 1

    def can_go_on(self, seats):
        has_person = any(seat["person"] is not None for seat in seats)
        return has_person and (len(seats) > 1 or self.shown["tie_break"])

    def is_free(self, seat_id):
        """Whether the seat is a bot's, or was given up with nothing that can undo it."""
        if seat_id not in self.seats:
            return True
        left, formers = self.left.get(seat_id), self.people.persons[self.seats[seat_id]].formers
        is_undoable = any(
            f.tick < (left or 0) and self.people.is_recent(f.lost_at) for f in formers
        )
        return left is not None and self.holder(seat_id) is None and not is_undoable

    def former(self, seat_id):
        id_ = self.people.current(self.seats.get(seat_id))
        return None if id_ in self.players else id_

    def seat_named(self, id_):
        """Return the seat, as shown, that the person holds or can return to."""
        seats = [] if id_ is None else self.shown["seats"]
        return next((s for s in seats if id_ in (s["person"], self.former(s["id"]))), None)

    def holder(self, seat_id):
        left = self.left.get(seat_id)
        has_left = left is not None and not self.people.is_undone(self.seats[seat_id], left)
        return None if has_left else super().holder(seat_id)

    def actor(self, token):
        """Return the token's person, or the one with no phone for whom it is a companion's."""
        holder, suffix = self.people.holder(token), (token or "").partition("~")[2]
        if holder is None or not suffix:
            return holder
        return None if self.people.token_of(int(suffix)) else int(suffix)

    def is_run_by(self, id_):
        return id_ in (self.shown_owner, self.people.current(self.maker))

    def may_be_deleted_by(self, id_):
        return id_ == self.shown_owner or (self.status == "lobby" and self.is_run_by(id_))

    def token_at(self, seat):
        """Return the token that opens a seat as it was shown, if any does."""
        if seat["phone"]:
            return self.people.token_of(seat["person"])
        companion = self.people.token_of(seat["companion"])
        return companion and f"{companion}~{seat['person']}"

    def seat_tokens(self):
        return [token for token in map(self.token_at, self.shown["seats"]) if token]

    def seat_of(self, token):
        return next((s for s in self.shown["seats"] if token and self.token_at(s) == token), None)

    def hand(self, seat_id):
        """Return what names the hand at that seat in this round."""
        return self.code, self.shown["round"], seat_id

    def note_move(self, seat_id, token):
        self.moved_in_person.add(seat_id)
        self.left.pop(seat_id, None)
        self.note_playing(token)

    def note_shown(self, shown):
        """Take in new seats, and at the start, forget those that are not dealt in."""
        was_started = self.shown and self.shown["round"]
        for number, seat in enumerate(shown["seats"]):
            id_, person = seat["id"], seat["person"]
            if id_ not in self.seats and person is not None:
                self.seats = {
                    n: who for n, who in self.seats.items() if was_started or who != person
                }
                self.seats[id_] = person
                self.late |= {id_} if was_started else set()
            if id_ in self.owed and is_staying(shown, number):
                self.left.pop(id_), self.out.remove(id_)
        if shown["round"] and not was_started:
            dealt_in = [seat["id"] for seat in shown["seats"]]
            self.seats = {id_: who for id_, who in self.seats.items() if id_ in dealt_in}
            self.left = {}
        self.shown = shown

    def result(self):
        """Return the people in whose tally the game is, and the one who won it."""
        if self.shown["winner"] is None or self.shown["assisted"]:
            return [], None
        unplayed = (self.moved_by_bot | self.late) - self.moved_in_person
        counted = {id_: who for id_, who in self.seats.items() if id_ not in unplayed}
        winning = self.shown["seats"][self.shown["winner"]]["id"]
        return counted.values(), None if winning in {*self.left, *self.out} else counted.get(
            winning
        )


def is_staying(shown, number):
    roster = shown["roster"]
    return number in roster["joining"] or number not in roster["absent"] + roster["leaving"]


class Pad(Game):
    kind = "pads"

    def __init__(self, people, code, maker, players):
        super().__init__(people, code, maker)
        self.seats, self.keepings = dict(enumerate(players)), [Keeping(maker)]

    @property
    def owner(self):
        return self.people.current(self.maker)

    @property
    def keeper(self):
        """The founder keeps a pad for someone who is gone or has no token."""
        keeper = self.people.current(self._keeping.person)
        return keeper if self.people.token_of(keeper) else self.people.founder

    shown_owner = owner

    def is_run_by(self, id_):
        return id_ == self.keeper

    may_be_deleted_by = is_run_by

    def pass_on(self, giver, taker):
        earlier = self._keeping.passed_by if self._keeping.person == giver else ()
        self.keepings.append(Keeping(taker, (*earlier, (giver, self.people.tick()))))
        self.tell("keeps_pad", taker, giver)

    def note_shown(self, shown):
        self.shown = shown

    def result(self):
        """Return the people in whose tally the game is, and the one who won it."""
        if self.shown["winner"] is None:
            return [], None
        rounds = [each["results"] for each in self.shown["rounds"] if not each["ignored"]]
        played = [who for seat, who in self.seats.items() if any(each[seat] for each in rounds)]
        return played, self.seats[self.shown["winner"]]

    @property
    def _keeping(self):
        is_undone = self.people.is_undone
        return [k for k in self.keepings if not any(is_undone(*each) for each in k.passed_by)][-1]
