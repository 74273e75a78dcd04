"""`tenphases join`: a person at the prompt, or a bot, at a server's table."""

import secrets
import time

import typer

from tenphases.client import Client
from tenphases.engine.events import latest_turn
from tenphases.engine.game import Game
from tenphases.engine.refusals import IllegalMove, Refusal, excerpt
from tenphases.engine.view import View
from tenphases.lab.contestants import Contestant, trace_of
from tenphases.rooms.tables.settings import SECONDS_PER_ACTION
from tenphases.terminal import story
from tenphases.terminal.asking import Asking
from tenphases.terminal.kept_seats import seated
from tenphases.terminal.keyboard import Keyboard
from tenphases.terminal.rulebook import rules_in_brief
from tenphases.terminal.screen import Screen
from tenphases.terminal.typed import read_command
from tenphases.text import explain, messages


def join_table(screen: Screen, link: str, name: str | None, bot: str | None) -> None:
    player = _BotPlayer(screen, Contestant.find(bot)) if bot else _Person(screen)

    def tell_of_link(is_up: bool) -> None:
        screen.say("join.link_up" if is_up else "join.link_down")

    try:
        with Client(link, on_link=tell_of_link) as client, seated(client, name, bot, player.name):
            _follow(screen, client, player)
    except (KeyboardInterrupt, EOFError):
        screen.line()
        screen.say("join.seat_kept")
    except Refusal as refusal:
        if f"refusal.{refusal.code}" in messages(screen.language):
            raise
        screen.line(" ".join(refusal.__notes__))  # a later release's, in the server's own words
        raise typer.Exit(1) from None
    except OSError as error:
        raise Refusal("seat_not_kept", file=str(error.filename), why=error.strerror) from None


def _follow(screen: Screen, client: Client, player: "_BotPlayer | _Person") -> None:
    table = client.table
    screen.say("join.seated", name=table["seats"][table["seat"]]["name"], code=table["code"])
    if table["hand_hidden"]:
        screen.say("refusal.hand_hidden")
    news, names = _News(screen), None
    for table in client.updates():
        if not table["round"]:
            if names != (names := [seat["name"] for seat in table["seats"]]):
                screen.say("join.lobby", names=names)
            continue
        # Like the server's bots, a program waits for those who are reading a round's summary.
        while news.ply != client.table["ply"] or client.table["legal"]:
            news.tell(view := client.view())
            if not view.legal or (client.table["waiting_for"] and isinstance(player, _BotPlayer)):
                break
            player.move(client, view)
    if client.table["winner"] is None:
        screen.say("join.ended")
    else:
        news.tell(view := client.view())
        story.tell_standings(screen, Game.from_view(view))


class _News:
    """Tells what has happened since the view before."""

    def __init__(self, screen: Screen) -> None:
        self.screen, self.ply = screen, -1
        self._told: View | None = None

    def tell(self, view: View) -> None:
        screen, old, self._told, self.ply = self.screen, self._told, view, view.ply
        if old and old.ply == view.ply:
            return
        game = Game.from_view(view)  # for the names and the standings
        events, result = view.events, view.last_round
        if old is None:
            screen.line(rules_in_brief(screen.language, view.rules))
            story.tell_players(screen, game)
            events = events[-3 * len(view.players) :]
        elif old.round == view.round:
            if events[: len(old.events)] != old.events:
                screen.say("event.undo", name=view.players[view.turn].name)
            events = events[len(old.events) :]
        elif result:
            is_begun = old.stage == "play" and old.turn == result.last_turn[0].seat
            for event in result.last_turn[len(latest_turn(old.events)) if is_begun else 0 :]:
                story.tell_event(screen, game, event)
            story.tell_round(screen, game, result)
        if old is None or old.round != view.round:
            key = "terminal.tie_break" if view.tie_break else "terminal.round"
            screen.heading(screen.words(key, round=view.round))
        for event in events:
            story.tell_event(screen, game, event)
        if view.winner is not None and result and old and old.round == view.round:
            story.tell_round(screen, game, result)


class _BotPlayer:
    def __init__(self, screen: Screen, contestant: Contestant) -> None:
        self.screen, self.name = screen, contestant.name.rpartition(":")[2]
        try:
            self.bot = contestant.make(secrets.randbits(31))
        except (Exception, SystemExit) as error:
            raise Refusal("bot_crashed", trace=trace_of(error)) from None

    def move(self, client: Client, view: View) -> None:
        due = time.monotonic() + SECONDS_PER_ACTION.get(client.table["settings"]["pace"], 0)
        try:
            move = self.bot.choose(view)
        except (Exception, SystemExit) as error:
            raise Refusal("bot_crashed", trace=trace_of(error)) from None
        time.sleep(max(due - time.monotonic(), 0))
        try:
            client.play(move)
        except IllegalMove as refusal:
            reason = explain(self.screen.language, refusal)
            raise Refusal("bot_move_refused", move=excerpt(move), reason=reason) from None


class _Person:
    def __init__(self, screen: Screen) -> None:
        self.screen, self.name = screen, screen.words("terminal.player")
        self.asking = Asking(screen, Keyboard(screen))
        self._is_new = True

    def move(self, client: Client, view: View) -> None:
        screen, asking = self.screen, self.asking
        if self._is_new:
            screen.say("terminal.how_to_start")
        has_just_begun = view.events[-1].seat == view.seat and view.stage == "play"
        asking.show(view, whole=self._is_new or not has_just_begun or bool(view.melds))
        self._is_new = False
        while True:
            line = asking.keyboard.ask(f"{view.players[view.turn].name}> ")
            try:
                if self._has_moved(client, view, line):
                    return
            except Refusal as refusal:
                if not isinstance(refusal, IllegalMove) and refusal.code != "nothing_to_undo":
                    raise
                screen.line(explain(screen.language, refusal))

    def _has_moved(self, client: Client, view: View, line: str) -> bool:
        screen = self.screen
        match read_command(line):
            case "undo":
                client.table = client.call("GET")
                if client.table["ply"] == view.ply:
                    client.table = client.call("POST", "/undo", {"ply": view.ply})
                return True
            case "hint" if not client.table["hints_allowed"]:
                screen.say("refusal.hints_off")
            case "score":
                story.tell_score(screen, Game.from_view(view))
            case "history":
                finished = Game.from_record(client.call("GET", "/record"))
                story.tell_history(screen, Game.from_view(view), finished.results)
            case str(command):
                self.asking.answer(command, view)
            case _ if not line.strip():
                self.asking.show(view, whole=True)
            case _ if move := self.asking.meant(line, view):
                client.play(move)
                return True
            case _:
                screen.say("terminal.nothing_played")
        return False
