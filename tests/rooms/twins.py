"""Twin tables: the same history, with the cards that one observer has not seen shuffled anew."""

from tenphases import Game, Rules
from tenphases.engine.cards import parse_cards
from tenphases.engine.shuffler import Shuffler

ROUTES = [
    ("GET", "", None),
    ("GET", "/log", None),
    ("GET", "/record", None),
    ("GET", "/hint", None),
    ("POST", "/openings", {}),
]


def everything_sent(person, socket, ply, last_move):
    calls = [*ROUTES, ("POST", "/moves", {"move": "open W W / S", "ply": ply})]
    if last_move:  # its maker gets the table, as the first time; the others are refused
        calls.append(("POST", "/moves", last_move))
    sent = [socket.text()]
    for call in calls:
        answer = person.call(*call, Connection="keep-alive")
        headers = [header for header in answer.headers.items() if header[0] != "date"]
        sent.append(f"{answer.status_code} {headers} {answer.text}")
    return [text.replace(person.code, "CODE") for text in sent]


def hidden_places(entries, seats, observer):
    """For each shuffle, the places of the cards that the observer has never seen."""
    game, piles, seen, hands, draw_pile = game_at_the_deal(entries, seats), [], set(), {}, []

    def add_pile(text):
        piles.append(text.split())
        return [(len(piles) - 1, place) for place in range(len(piles[-1]))]

    def deal(text):
        places, view = add_pile(text), game.view()
        order = [(view.dealer + step) % seats for step in range(1, seats + 1)]
        order = [seat for seat in order if view.players[seat].playing]
        dealt = 10 * len(order)
        hands.update({seat: places[n : dealt : len(order)] for n, seat in enumerate(order)})
        seen.update([places[dealt], *hands.get(observer, ())])
        draw_pile[:] = places[dealt + 1 :]

    for body in entries:
        if body["kind"] == "start":
            deal(body["deck"])
        if body["kind"] != "move":
            continue
        rounds = len(game.results)
        game.play(body["move"])
        game.deal_if_due()
        (verb, *words), hand = body["move"].split(), hands[body["seat"]]
        if verb == "draw":
            draw_pile[:] = draw_pile or add_pile(body["shuffles"][0])
            hand.append(draw_pile.pop(0))
            seen.update(hand if body["seat"] == observer else ())
        for card in ["S"] if verb == "skip" else words:
            # If the hand has no such card from a pile, the one played was taken in plain sight.
            for place in [place for place in hand if piles[place[0]][place[1]] == card][:1]:
                hand.remove(place)
                seen.add(place)
        if len(game.results) > rounds:  # every hand is shown, and the record has the whole deck
            seen.update((n, place) for n, pile in enumerate(piles) for place in range(len(pile)))
            hands.clear()
            if game.winner is None:
                deal(body["shuffles"][0])
    return [[p for p in range(len(pile)) if (n, p) not in seen] for n, pile in enumerate(piles)]


def twin_entries(entries, hidden, rng):
    hidden = iter(hidden)

    def reshuffled(text):
        cards, places = text.split(), next(hidden)
        for place, card in zip(
            places, rng.sample([cards[p] for p in places], len(places)), strict=True
        ):
            cards[place] = card
        return " ".join(cards)

    for body in entries:
        if "deck" in body:
            yield body | {"deck": reshuffled(body["deck"])}
        elif "shuffles" in body:
            yield body | {"shuffles": list(map(reshuffled, body["shuffles"]))}
        else:
            yield body


def twin_for(observer, entries, seats, rng):
    """Return the twin's entries. The `observer` is a seat, or None for a spectator."""
    return list(twin_entries(entries, hidden_places(entries, seats, observer), rng))


def game_at_the_deal(entries, seats):
    """Return the game that these entries begin with, prepared with all their shuffles."""
    names = list("ABCDEFG"[:seats])
    shuffles = [each["deck"] for each in entries if "deck" in each]
    shuffles += [text for each in entries for text in each.get("shuffles", ())]
    shuffler = Shuffler(prepared=map(parse_cards, shuffles))
    return Game(names, Rules.from_json(entries[0]["rules"]), shuffler=shuffler)
