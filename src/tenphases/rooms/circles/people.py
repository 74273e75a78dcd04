"""The part of a circle that records its people and their tokens. No other room stores tokens."""

from dataclasses import replace

from tenphases.rooms.base.entries import Entry
from tenphases.rooms.base.refusals import NotFound, UnknownToken
from tenphases.rooms.base.room import Caller, Room
from tenphases.rooms.base.tokens import without_suffix
from tenphases.rooms.circles.entries import (
    FormerMoved,
    FounderChanged,
    HandedOver,
    HandoverAccepted,
    HeadStartKept,
    PersonAdded,
    PersonChanged,
    PersonRemoved,
    PersonRestored,
    PlayedWith,
    TakenBack,
    TicketIssued,
    TokenMoved,
)
from tenphases.rooms.circles.person import (
    Departure,
    Former,
    Notice,
    NoticeKind,
    Notices,
    Person,
    Word,
)


class People(Room):
    """The base class of `Circle`: its people, their tokens, and their moves between phones."""

    founder: int

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.step = 0
        """How many entries (stored events) the circle has applied.

        It serves as a clock that tells whether a change of phone came before or after a deal.
        """
        self.people: dict[int, Person] = {}
        """Everyone who was ever in the circle, by id, so that any game's seats can be looked up."""
        self.by_token: dict[str, int] = {}
        """Person ids by the hash of their current token, including people who have departed."""
        self.notices: Notices = {}
        self._undone_founders: list[range] = []

    @property
    def next_id(self) -> int:
        return max(self.people, default=-1) + 1

    def current(self, person_id: int | None) -> Person | None:
        """Return the person with that id or, after a merge, the person they were merged into.

        Return None if the id is unknown, or the person has left or been removed.
        """
        person = None if person_id is None else self.people.get(person_id)
        if person and (departure := person.departure):
            return departure.into and self.current(departure.into.id)
        return person

    def person(self, person_id: int) -> Person:
        """Return the person with that id. Raise `NotFound` if they are unknown or have departed."""
        if (person := self.people.get(person_id)) is None or person.departure:
            raise NotFound("no_such_member")
        return person

    def holder(self, token_hash: str | None) -> Person | None:
        """Return the person whose current token has that hash, or None if nobody here has it."""
        person = self.people.get(self.by_token.get(without_suffix(token_hash), -1))
        return None if person is None or person.departure else person

    def asker(self, caller: Caller) -> Person:
        """Return the person whose token the caller sent. Raise `UnknownToken` if there is none."""
        if person := self.holder(caller.token_hash):
            return person
        raise UnknownToken("bad_token")

    def formers(self, now: float) -> dict[str, Former]:
        """Return, by hash, the old tokens that can still undo a person's move to a new phone."""
        formers = (each for person in self.people.values() for each in person.open_formers(now))
        return {each.person.token_hash or "": each for each in formers}

    def word_step(self, person_id: int) -> int:
        """Return when someone else last approved the person's move to a new phone, or merged them.

        The result is not a clock time, but the number of entries (stored events) that the circle
        had by then. Hands dealt to the person before that are hidden from their current phone.
        """
        person = self.people[person_id]
        if (departure := person.departure) and departure.into:
            return max(departure.step, self.word_step(departure.into.id))
        return person.word.step

    def _apply(self, entry: Entry) -> None:
        match entry:
            case PlayedWith(id_, others):
                self._update(id_, played_with=self.people[id_].played_with.union(others))
            case PersonAdded(id_, name, look, token_hash, by):
                self._put(Person(id_, name, look, token_hash, by, companion=by, rank=id_))
            case PersonChanged(id_, name, look):
                self._update(id_, name=name, look=look)
            case HeadStartKept(id_, phases):
                self._update(id_, head_start=phases)
            case FounderChanged(id_):
                self.founder = id_
            case PersonRemoved(id_, by, into):
                self._remove(id_, by, None if into is None else self.people[into])
            case PersonRestored(id_, by):
                self._restore(id_)
                self._tell(NoticeKind.RETURNED, id_, by)
            case TokenMoved(id_, token_hash, companion):
                self._give_token(id_, token_hash, companion)
            case HandedOver():
                self._hand_over(entry)
            case TakenBack(id_, token_hash):
                self._take_back(self.people[id_], token_hash)
            case HandoverAccepted(id_, token_hash):
                kept = (f for f in self.people[id_].formers if f.person.token_hash != token_hash)
                self._update(id_, formers=(*kept,))
            case FormerMoved(id_, old_hash, token_hash):
                formers = (
                    replace(each, person=replace(each.person, token_hash=token_hash))
                    if each.person.token_hash == old_hash
                    else each
                    for each in self.people[id_].formers
                )
                self._update(id_, formers=(*formers,))
            case _:
                raise TypeError(entry)

    def _withdraw(self, person_id: int) -> None:
        """Cancel the person's pending changes of phone, since their token is no longer valid.

        That covers single-use links made by or for them, requests to sign in as them, and their
        approvals of other people's requests.
        """

    def _make_room_for(self, person_id: int) -> None:
        """Give a returning person a new name, or colour and emblem, if a member now has theirs."""

    def _put(self, person: Person) -> None:
        if old := self.people.get(person.id):
            self.by_token.pop(old.token_hash or "", None)
        self.people[person.id] = person
        if person.token_hash:
            self.by_token[person.token_hash] = person.id

    def _update(self, person_id: int, **changes: object) -> None:
        self._put(replace(self.people[person_id], **changes))  # type: ignore[arg-type]

    def _tell(self, kind: NoticeKind, person_id: int, by: int | None) -> None:
        self.notices[kind, person_id, by] = Notice(kind, self.changed_at, person_id, by)

    def _give_token(self, person_id: int, token_hash: str | None, companion: int | None) -> None:
        self._withdraw(person_id)
        self._update(person_id, token_hash=token_hash, holding=self.step)
        if token_hash is None:
            self._update(person_id, companion=companion)

    def _hand_over(self, entry: HandedOver) -> None:
        old, by, floor = self.people[entry.id], entry.by, self.step
        if by is not None and old.token_hash is None:
            floor = max(old.word.step, self.people[by].word.step)
        word, formers = Word(self.step, by, floor), old.open_formers(self.changed_at)
        if old.token_hash:
            formers.append(
                Former(replace(old, formers=()), old.id == self.founder, word, entry.until)
            )
        self._give_token(old.id, entry.token_hash, entry.companion)
        self._update(old.id, word=word, formers=() if by is None else (*formers,))
        self._tell(NoticeKind.LET_IN if entry.token_hash else NoticeKind.NO_PHONE, old.id, by)

    def _take_back(self, person: Person, token_hash: str) -> None:
        """Undo the person's moves to new phones, so that their old token `token_hash` works again.

        Later tokens are revoked. If the person has since left or been removed, they are restored.
        """
        position = [each.person.token_hash for each in person.formers].index(token_hash)
        former = person.formers[position]
        was, since = former.person, range(former.word.step, self.step)
        was_removed = person.departure is not None and person.departure.is_removal
        self._restore(person.id)
        self._withdraw(person.id)
        self._update(
            person.id,
            token_hash=token_hash,
            holding=was.holding,
            word=was.word,
            played_with=was.played_with,
            companion=was.companion,
            formers=person.formers[:position],
            undone=(*person.undone, since),
            has_undone_removal=person.has_undone_removal or was_removed,
        )
        # Restore the founder's role, unless it came from an earlier founder who has taken it back.
        if former.was_founder and not any(since.start in each for each in self._undone_founders):
            self.founder = person.id
            self._undone_founders.append(since)
        self._renew_limits(person.id, [TicketIssued, TokenMoved, PersonChanged, PersonAdded])
        self._tell(NoticeKind.TAKEN_BACK, person.id, person.id)

    def _remove(self, person_id: int, by: int | None, into: Person | None) -> None:
        person = self.people[person_id]
        self._withdraw(person_id)
        is_removal = into is None and by != person_id
        self._update(person_id, departure=Departure(self.step, self.changed_at, into, is_removal))
        # A second removal revokes old tokens, or a stock of them could undo every removal.
        if is_removal and person.has_undone_removal:
            self._update(person_id, formers=(*[f for f in person.formers if f.was_founder],))
        if into and person.rank < into.rank:
            self._update(into.id, name=person.name, look=person.look, rank=person.rank)
        kind = NoticeKind.LEFT if by == person_id else NoticeKind.REMOVED
        if by is not None:
            self._tell(NoticeKind.MERGED if into else kind, person_id, by)

    def _restore(self, person_id: int) -> None:
        person = self.people[person_id]
        if person.departure is None:
            return
        if into := person.departure.into:
            self._unmerge(person, into)
        self._update(person_id, departure=None)
        self._make_room_for(person_id)

    def _unmerge(self, person: Person, into: Person) -> None:
        """Undo a merge's effect on `into`: give back its name, colour, emblem and list position.

        This is needed only if the merge replaced them with those of `person`.
        """
        if self.people[into.id].rank == person.rank:
            self._update(into.id, name=into.name, look=into.look, rank=into.rank)
            self._make_room_for(into.id)
        # Undoing a later merge into the same person must not bring that name and look back.
        for other in [*self.people.values()]:
            gone = other.departure
            if gone and gone.into and (gone.into.id, gone.into.rank) == (into.id, person.rank):
                self._update(other.id, departure=replace(gone, into=into))
