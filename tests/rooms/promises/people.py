"""Who is who in one circle, as it must be after the requests that were accepted."""

from dataclasses import dataclass, field
from itertools import count

from tests.rooms.memory import MONTH

TEN_MINUTES = 600


@dataclass(eq=False)
class Phone:
    token: str
    person: int
    may_see: set = field(default_factory=set)
    """The hands that were dealt to it, or passed on to it by someone who could see them."""
    own_hands: set = field(default_factory=set)
    """Those that it has been shown at its person's own seat."""


@dataclass
class Former:
    """A phone that lost its person on another's word, and what they had then."""

    phone: Phone
    lost_at: float
    tick: int
    was_founder: bool
    played_with: set


@dataclass
class Departure:
    at: float
    tick: int
    into: int | None
    is_removal: bool


@dataclass
class Person:
    id: int
    added_by: int | None
    phone: Phone | None = None
    played_with: set = field(default_factory=set)
    formers: list = field(default_factory=list)
    undone: list = field(default_factory=list)
    """The ranges of ticks that taking them back has undone."""
    departure: Departure | None = None
    has_undone_removal: bool = False
    head_start: int = 0


@dataclass
class Claim:
    phone: Phone
    expires: float
    approver: int | None = None


@dataclass(frozen=True)
class Ticket:
    person: int
    by: int | None
    pad: str | None
    expires: float


@dataclass
class Naming:
    link: str
    members: set
    since: int
    """Games made before this tick are not in its tally."""


class People:
    def __init__(self, memory, circle_id):
        self.memory, self.circle_id = memory, circle_id
        self.tick = count().__next__
        """Returns a higher number each time, to tell what came first."""
        self.persons, self.phones, self.claims, self.tickets = {}, {}, {}, {}
        self.dead_tickets = {}
        """Those that have been spent or withdrawn, until a check has tried them."""
        self.founder = 0
        self.naming = self.deleted = None
        self.was_named, self.deleted_at, self.deleted_tick = False, 0, 0
        self.notices, self.dealt = {}, {}
        """When each thing to be told happened, and the tick at which each hand was dealt."""

    def is_recent(self, at):
        return self.memory.now < at + MONTH

    def add(self, token=None, by=None):
        """Add a person, and return their id."""
        person = Person(len(self.persons), by)
        self.persons[person.id], person.phone = person, token and self.new_phone(token, person.id)
        return person.id

    def new_phone(self, token, id_):
        assert token not in self.phones, "a token was given out twice"
        self.phones[token] = Phone(token, id_)
        return self.phones[token]

    def phone(self, token):
        return self.phones.get((token or "").partition("~")[0])

    def holder(self, token):
        """Return the id of the person whom the token proves, or None."""
        return self.phone(token).person if self.state(token) == "live" else None

    def token_of(self, id_):
        person = self.persons.get(id_)
        return person.phone.token if person and person.phone and not person.departure else None

    def state(self, token):
        """Return what `POST /api/games` should call the token, or None if it is dead."""
        if (phone := self.phone(token)) is None:
            return None
        person = self.persons[phone.person]
        if person.phone is phone:
            return "departed" if person.departure else "live"
        if any(each.phone is phone and self.is_recent(each.lost_at) for each in person.formers):
            return "former"
        return "waiting" if any(c.phone is phone for c in self.open_claims().values()) else None

    def tokens(self, *states):
        return [token for token in self.phones if self.state(token) in states]

    def current(self, id_):
        """Return who that person is after any merge, or None if they are gone."""
        departure = None if id_ is None else self.persons[id_].departure
        return self.current(departure.into) if departure else id_

    @property
    def present(self):
        return [id_ for id_, person in self.persons.items() if not person.departure]

    @property
    def members(self):
        return [id_ for id_ in self.present if self.is_member(id_)]

    def is_member(self, id_):
        return self.naming is not None and id_ in self.naming.members

    def vouchers(self, id_):
        person = self.persons[id_]
        known = {self.founder, *(person.played_with if person.phone else [person.added_by])}
        able = {each for each in known - {id_} if self.token_of(each)}
        return {each for each in able if self.is_member(each) or not self.is_member(id_)}

    def open_claims(self):
        return {id_: each for id_, each in self.claims.items() if each.expires > self.memory.now}

    def is_approved(self, claim):
        return claim.approver in self.vouchers(claim.phone.person)

    def good_ticket(self, text):
        """Return what that ticket is for, if it should still work."""
        ticket = self.tickets.get(text)
        if not ticket or ticket.expires <= self.memory.now or ticket.person not in self.present:
            return None
        return ticket if ticket.by in {None, ticket.person, *self.vouchers(ticket.person)} else None

    def is_undone(self, id_, tick):
        return any(tick in each for each in self.persons[id_].undone)

    def tell(self, kind, id_, by):
        self.notices[kind, id_, by] = self.memory.now

    def issue(self, text, person, by, seconds, pad=None):
        self._drop_tickets(lambda each: (each.person, each.by, each.pad) == (person, by, pad))
        self.tickets[text] = Ticket(person, by, pad, self.memory.now + seconds)

    def replace_link(self, link):
        self.naming.link, self.claims = link, {}
        self._drop_tickets(lambda each: each.by not in (None, each.person))

    def name(self, link, by, players, since):
        if by not in {self.founder, *(self.deleted.members if self.deleted else ())}:
            since = max(since, self.deleted_tick)
        self.naming = Naming(link, {*players, by, self.founder}, since if self.was_named else 0)
        self.was_named = True

    def move(self, id_, phone):
        """Move a person by their own wish, to that phone or to none."""
        person = self.persons[id_]
        if phone:
            phone.may_see, phone.own_hands = {*person.phone.may_see}, {*person.phone.own_hands}
        for each in [] if phone else self.phones.values():  # any of them may be the companion
            each.may_see |= person.phone.may_see
        self._withdraw(id_)
        person.phone = phone

    def hand_over(self, id_, phone, by):
        """Move a person on a voucher's word, or with `by` None, on the operator's."""
        person, now, is_founder = self.persons[id_], self.memory.now, id_ == self.founder
        if by is None:
            person.formers = []
        elif person.phone:
            former = Former(person.phone, now, self.tick(), is_founder, {*person.played_with})
            person.formers.append(former)
        if phone and by is not None:
            phone.may_see = {*self.persons[by].phone.may_see}
        self._withdraw(id_)
        person.phone = phone
        self.tell("let_in" if phone else "no_phone", id_, by)

    def take_back(self, phone):
        person = self.persons[phone.person]
        position = [each.phone for each in person.formers].index(phone)
        former, person.formers = person.formers[position], person.formers[:position]
        self._withdraw(person.id)
        person.has_undone_removal |= bool(person.departure and person.departure.is_removal)
        person.phone, person.played_with, person.departure = phone, former.played_with, None
        person.undone.append(range(former.tick, self.tick()))
        phone.may_see |= self._dealt_since(former.tick)
        if former.was_founder:
            self.founder = person.id
            for later in (each for other in self.persons.values() for each in other.formers):
                later.was_founder &= later.tick < former.tick
            if self.naming:
                self.naming.members.add(person.id)
        self.tell("taken_back", person.id, person.id)

    def remove(self, id_, by, into=None):
        self._withdraw(id_)
        person, is_removal = self.persons[id_], into is None and by != id_
        person.departure = Departure(self.memory.now, self.tick(), into, is_removal)
        if is_removal and person.has_undone_removal:
            person.formers = [each for each in person.formers if each.was_founder]
        if by is not None:
            self.tell("merged" if into is not None else "left" if by == id_ else "removed", id_, by)

    def restore(self, id_):
        person = self.persons[id_]
        for phone in self.phones.values():
            if phone.person == id_ or not person.phone:
                phone.may_see |= self._dealt_since(person.departure.tick)
        person.departure = None
        self.tell("returned", id_, self.founder)

    def _dealt_since(self, tick):
        return {hand for hand, dealt in self.dealt.items() if dealt > tick}

    def _withdraw(self, id_):
        """End the tickets, links, claims and approvals that go with the person's token."""
        self._drop_tickets(lambda each: each.by is not None and id_ in (each.person, each.by))
        self.claims = {n: each for n, each in self.claims.items() if each.phone.person != id_}
        for claim in self.claims.values():
            claim.approver = None if claim.approver == id_ else claim.approver

    def _drop_tickets(self, is_dead):
        dead = {text: each for text, each in self.tickets.items() if is_dead(each)}
        self.tickets = {text: each for text, each in self.tickets.items() if text not in dead}
        self.dead_tickets |= dead
