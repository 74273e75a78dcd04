"""A circle's state, rebuilt from its entries: its people, name, members and changes of phone."""

from dataclasses import dataclass, field, replace

from tenphases.rooms import limits
from tenphases.rooms.base.codes import CIRCLE_ID_LENGTH, SECRET_LENGTH, read_code
from tenphases.rooms.base.entries import Entry, by_kind
from tenphases.rooms.base.names import distinct_name
from tenphases.rooms.base.refusals import Forbidden, NotFound
from tenphases.rooms.base.room import Caller
from tenphases.rooms.base.store import DELETED, UNNAMED, IndexRow
from tenphases.rooms.circles.entries import (
    CIRCLE_ENTRIES,
    CircleDeleted,
    CircleMade,
    CircleNamed,
    CircleRenamed,
    CircleRestored,
    ClaimApproved,
    ClaimClosed,
    ClaimMade,
    DailyPosted,
    LinkReplaced,
    MemberAdmitted,
    PersonAdded,
    TakenBack,
    TicketIssued,
    TicketSpent,
)
from tenphases.rooms.circles.looks import own_or_free_look
from tenphases.rooms.circles.people import People
from tenphases.rooms.circles.person import Person


@dataclass
class Naming:
    """What a circle has only once it is named: its name, the secret in its link, and its members.

    Deleting the circle takes these away, but leaves its people and games.
    """

    name: str
    secret: str
    since: float
    members: set[int] = field(default_factory=set)


class Circle(People):
    """A group of people who play together, and the room that records them and their tokens.

    A circle is hidden until it is named. Its *members* are in its statistics and know its link; its
    other people are *guests*.
    """

    kind = CircleMade.kind
    entry_types = by_kind(*CIRCLE_ENTRIES)

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.first_game: str | None = None
        self.screen: int | None = None
        """The person id of the computer that opened the first table as a big screen, if any."""
        self.naming: Naming | None = None
        self.was_named = False
        self.deleted: Naming | None = None
        self.deleted_at = 0.0
        self.tickets: dict[str, TicketIssued] = {}
        """The unused single-use links, by the hash of their secret.

        Each one signs a person in on a new phone, or hands a score pad to a new scorekeeper.
        """
        self.claims: dict[int, ClaimMade] = {}
        """The claims (requests from a new phone to sign in as a person), by claim id.

        A claim's `by` is the person who has approved it, if anyone has.
        """
        self.next_claim = 1
        self.daily: dict[str, list[DailyPosted]] = {}
        """The members' results in the deal of the day, by date, for the latest days only."""

    @classmethod
    def stored_code(cls, typed: str) -> str | None:
        whole = read_code(typed, CIRCLE_ID_LENGTH + SECRET_LENGTH)
        return whole[:CIRCLE_ID_LENGTH] if whole else read_code(typed, CIRCLE_ID_LENGTH)

    @property
    def is_hidden(self) -> bool:
        return self.naming is None

    @property
    def link(self) -> str | None:
        return self.code + self.naming.secret if self.naming else None

    @property
    def shown_id(self) -> str | None:
        """The circle's id, or None while it has no name and so is hidden from players."""
        return self.code if self.naming else None

    @property
    def members(self) -> list[Person]:
        people = (self.people[id_] for id_ in (self.naming.members if self.naming else ()))
        return sorted((each for each in people if not each.departure), key=lambda each: each.rank)

    @property
    def listed_members(self) -> list[Person]:
        """The members to show in lists: all but a computer that only acts as a big screen."""
        return [each for each in self.members if each.id != self.screen]

    def looks_beside(self, person_id: int | None) -> list[int]:
        """Return the colours and emblems that the other members use. A big screen uses none."""
        return [each.look for each in self.listed_members if each.id != person_id]

    def index_row(self) -> IndexRow:
        return IndexRow(self.kind if self.naming else DELETED if self.deleted else UNNAMED)

    def is_member(self, person_id: int | None) -> bool:
        """Return whether that person is a member, or was one until they left or were removed."""
        return self.naming is not None and person_id in self.naming.members

    def member(self, person_id: int) -> Person:
        if not self.is_member(person_id):
            raise NotFound("no_such_member")
        return self.person(person_id)

    def asking_member(self, caller: Caller) -> Person:
        if not self.is_member((person := self.asker(caller)).id):
            raise Forbidden("members_only")
        return person

    def check_founder(self, caller: Caller) -> None:
        if self.asker(caller).id != self.founder:
            raise Forbidden("founder_only")

    def can_be_restored(self, now: float) -> bool:
        return self.deleted is not None and limits.is_undoable(self.deleted_at, now)

    def vouchers(self, person: Person) -> list[Person]:
        """Return the people who may approve moving `person` to a new phone.

        These are the circle's founder, and those whom the person has played with or, if the person
        has no token, whoever added them. An approver needs a token, and only a member may approve a
        member's move.
        """
        known = person.played_with if person.token_hash else {person.added_by}
        people = (each for each in map(self.people.get, {self.founder, *known}) if each)
        able = [
            each
            for each in people
            if each.token_hash and not each.departure and each.id != person.id
            if self.is_member(each.id) or not self.is_member(person.id)
        ]
        return sorted(able, key=lambda each: each.rank)

    def may_vouch(self, voucher_id: int | None, person_id: int) -> bool:
        return any(each.id == voucher_id for each in self.vouchers(self.people[person_id]))

    def open_claims(self, now: float) -> list[ClaimMade]:
        return [each for each in self.claims.values() if each.expires > now]

    def approver(self, claim: ClaimMade) -> int | None:
        """Return the id of whoever approved that request to sign in on a new phone.

        Return None if nobody has, or if they no longer have the right to approve it.
        """
        return claim.by if self.may_vouch(claim.by, claim.id) else None

    def _apply(self, entry: Entry) -> None:
        self.step += 1
        naming = self.naming
        match entry:
            case CircleMade(founder, first_game, screen):
                self.founder, self.first_game = founder, first_game
                self.screen = founder if screen else None
            case CircleNamed(name, secret, since):
                self.naming, self.was_named = Naming(name, secret, since), True
            case MemberAdmitted(id_) if naming:
                naming.members.add(id_)
                self._make_room_for(id_)
            case CircleRenamed(name) if naming:
                naming.name = name
            case LinkReplaced(secret) if naming:
                naming.secret = secret
                self._shut_out_strangers()
            case CircleDeleted(by):
                self._delete(is_final=by is None)
            case CircleRestored():
                self.naming, self.deleted = self.deleted, None
                for member in reversed(self.members):
                    self._make_room_for(member.id)
            case TicketIssued():
                self._issue(entry)
            case TicketSpent(ticket_hash):
                del self.tickets[ticket_hash]
            case ClaimMade(claim):
                self.claims = {each.claim: each for each in self.open_claims(self.changed_at)}
                self.claims[claim], self.next_claim = entry, max(self.next_claim, claim + 1)
            case ClaimApproved(claim, by):
                expires = self.changed_at + limits.TICKET_SECONDS
                self.claims[claim] = replace(self.claims[claim], by=by, expires=expires)
            case ClaimClosed(claim):
                del self.claims[claim]
            case DailyPosted(_, day):
                days = self.daily | {day: [*self.daily.get(day, ()), entry]}
                self.daily = dict(sorted(days.items())[-limits.DAILY_DAYS - 2 :])
            case _:
                super()._apply(entry)
        if self.naming and isinstance(entry, CircleRestored | TakenBack):
            # The circle may have been named while someone else was its founder.
            self.naming.members.add(self.founder)
            self._make_room_for(self.founder)

    def _delete(self, is_final: bool) -> None:
        if is_final:
            self.deleted = None
        # Naming and deleting again must not overwrite an earlier naming that is still restorable.
        elif not self.can_be_restored(self.changed_at):
            self.deleted = self.naming
        self.naming, self.deleted_at = None, self.changed_at

    def _issue(self, new: TicketIssued) -> None:
        """Store a new single-use link, replacing its maker's last one for that person and pad."""
        self.tickets = {
            each.ticket_hash: each
            for each in self.tickets.values()
            if (each.id, each.by, each.pad) != (new.id, new.by, new.pad)
            if each.expires > self.changed_at
        } | {new.ticket_hash: new}

    def _shut_out_strangers(self) -> None:
        self.claims = {}
        self.tickets = {hash_: t for hash_, t in self.tickets.items() if t.by in (t.id, None)}
        # Someone with the old link may have used up today's limits on joining and claiming.
        self._renew_limits(None, [PersonAdded, ClaimMade])

    def _withdraw(self, person_id: int) -> None:
        self.tickets = {
            hash_: each
            for hash_, each in self.tickets.items()
            if each.by is None or person_id not in (each.id, each.by)
        }
        self.claims = {
            number: replace(each, by=None) if each.by == person_id else each
            for number, each in self.claims.items()
            if each.id != person_id
        }

    def _make_room_for(self, person_id: int) -> None:
        if self.is_member(person_id):
            person, others = self.people[person_id], [m for m in self.members if m.id != person_id]
            name = distinct_name(person.name, [each.name for each in others])
            look = own_or_free_look(person.look, self.looks_beside(person_id))
            self._update(person_id, name=name, look=look)
