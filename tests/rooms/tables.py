"""Tables in memory for the tests of timing, where it matters who counts as being there."""

from tests.rooms.memory import START
from tests.server.people import new_table


def seated(memory, names="ab", bots=0, rules="classic", started=True, pace="normal", **settings):
    """Return the people, who sit before the bots. The host has not yet met any of them."""
    first = new_table(memory, names[0], rules, pace=pace, **settings)
    people = [first, *map(first.invite, names[1:])]
    for _ in range(bots):
        first.ok("POST", "/seats", {"bot": "easy"})
    if started:
        first.ok("POST", "/start")
    unattended(first)
    return people


def unattended(person):
    """Have the host forget who was there, and open this table again."""
    person.site.restart()
    person.peek()


def makes(person, moves):
    """Make these moves, as in "take, discard R9"."""
    for move in moves.split(","):
        person.ok("POST", "/moves", {"move": move, "ply": person.peek()["ply"]})


def undo(person):
    return person.call("POST", "/undo", {"ply": person.peek()["ply"]})


def of_seats(person, field):
    return [seat[field] for seat in person.peek()["seats"]]


def bot_moves(person):
    """Return the seat of each move that a bot made, and its time in seconds from the start."""
    memory, code = person.site, person.code
    entries = zip(memory.stored(code), memory.disk.rows[code], strict=True)
    return [
        (entry["seat"], round(at - START, 2))
        for entry, (_, at, _) in entries
        if entry["kind"] == "move" and entry.get("bot")
    ]
