"""`tenphases join`: playing at a server's table from the terminal, in person or with a bot."""

import secrets
import time

import typer

from tenphases.client import Client
from tenphases.engine.game import Game
from tenphases.engine.refusals import IllegalMove, Refusal, excerpt
from tenphases.engine.view import View
from tenphases.lab.contestants import Contestant, trace_of
from tenphases.rooms.tables.settings import SECONDS_PER_ACTION
from tenphases.terminal import score, story
from tenphases.terminal.asking import Asking
from tenphases.terminal.kept_seats import seated
from tenphases.terminal.keyboard import Keyboard
from tenphases.terminal.news import News, occupants_at
from tenphases.terminal.occupants import Occupants
from tenphases.terminal.screen import Screen
from tenphases.terminal.table import show_table
from tenphases.terminal.typed import CHANGES_OF_PLAYERS, read_command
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
        # A newer server may send a code that has no message here, so show the server's own.
        screen.line(" ".join(refusal.__notes__))
        raise typer.Exit(1) from None
    except OSError as error:
        raise Refusal("seat_not_kept", file=str(error.filename), why=error.strerror) from None


def _follow(screen: Screen, client: Client, player: "_BotPlayer | _Person") -> None:
    table = client.table
    screen.say("join.seated", name=table["seats"][table["seat"]]["name"], code=table["code"])
    if table["hand_hidden"]:
        screen.say("refusal.hand_hidden")
    news, names = News(screen), None
    for table in client.updates():
        if not table["round"]:
            if names != (names := [seat["name"] for seat in table["seats"]]):
                screen.say("join.lobby", names=names)
            continue
        # Like the server's bots, a program waits for those who are reading a round's summary.
        while news.is_behind(client.table) or client.table["legal"]:
            view = client.view()
            news.tell(client.table, view)
            if not view.legal or (client.table["waiting_for"] and isinstance(player, _BotPlayer)):
                break
            player.move(client, view)
    if not client.table["round"]:
        screen.say("join.ended")
        return
    view = client.view()
    news.tell(client.table, view)
    score.tell_ending(screen, Game.from_view(view), occupants_at(client.table, view))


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
        screen, asking, occupants = self.screen, self.asking, occupants_at(client.table, view)
        if self._is_new:
            screen.say("terminal.how_to_start")
        has_just_begun = view.events[-1].seat == view.seat and view.stage == "play"
        if self._is_new or not has_just_begun or view.melds:
            show_table(screen, view, occupants)
        asking.show(view)
        self._is_new = False
        while True:
            line = asking.keyboard.ask(f"{view.players[view.turn].name}> ")
            try:
                if self._has_moved(client, view, occupants, line):
                    return
            except Refusal as refusal:
                if not isinstance(refusal, IllegalMove) and refusal.code != "nothing_to_undo":
                    raise
                screen.line(explain(screen.language, refusal))

    def _has_moved(self, client: Client, view: View, occupants: Occupants, line: str) -> bool:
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
                score.tell_score(screen, Game.from_view(view), occupants)
            case "history":
                finished = Game.from_record(client.call("GET", "/record"))
                story.tell_rounds(screen, finished, lambda _: ())
                story.tell_this_round(screen, view, occupants)
            case command if command in CHANGES_OF_PLAYERS:
                screen.say("join.changes_on_page")
            case str(command):
                self.asking.answer(command, view)
            case _ if not line.strip():
                show_table(screen, view, occupants)
                self.asking.show(view)
            case _ if move := self.asking.meant(line, view):
                client.play(move)
                return True
            case _:
                screen.say("terminal.nothing_played")
        return False
