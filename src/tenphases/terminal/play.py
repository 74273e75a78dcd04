"""A game at the prompt: from where it was saved to its winner, or until people leave."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tenphases.bots import make_bot
from tenphases.engine.game import Game
from tenphases.engine.moves import Move
from tenphases.engine.refusals import IllegalMove
from tenphases.engine.view import View
from tenphases.rooms.tables.undo import UndoableGame, shows_hidden_card
from tenphases.terminal import story
from tenphases.terminal.asking import Asking
from tenphases.terminal.keyboard import Keyboard
from tenphases.terminal.rulebook import rules_in_brief
from tenphases.terminal.saves import SavedGame, unfinished_games
from tenphases.terminal.screen import Screen
from tenphases.terminal.typed import read_command
from tenphases.text import explain

_NEED_NO_HAND = ("help", "rules", "score", "history", "undo", "quit")


class PromptGame:
    def __init__(self, screen: Screen, saved: SavedGame, seed: int | None) -> None:
        self.screen, self.saved = screen, saved
        self.played = UndoableGame.resumed(saved.game)
        saved.game = self.played.game
        self.keyboard = Keyboard(screen)
        self.bots = {
            seat: make_bot(level, None if seed is None else seed + seat)
            for seat, level in enumerate(self.game.bots)
            if level
        }
        people = [seat for seat in range(len(self.game.players)) if seat not in self.bots]
        self.shared = len(people) > 1
        self.asking = {seat: Asking(screen, self.keyboard) for seat in people}
        self.save_error: str | None = None
        self.looking: int | None = None
        """Whose hand may be on the screen."""
        self.news: list[Callable[[], None]] = []
        """What has been told to all, kept to be told again once the screen has been wiped."""
        self.news_seen = dict.fromkeys(people, 0)

    @property
    def game(self) -> Game:
        return self.played.game

    def play(self) -> None:
        try:
            self._welcome()
            while self.game.winner is None:
                view = self.game.view(self.game.turn)
                if bot := self.bots.get(view.turn):
                    self._make(bot.choose(view))
                else:
                    self._ask_for_move(view)
        except (KeyboardInterrupt, EOFError):
            self.screen.line()
            self._hide_hand()
            file = self.saved.file
            named = () if [file] == unfinished_games()[:1] else ("--file", file)
            self._part("terminal.saved", "play", "--resume", *named)
            return
        story.tell_standings(self.screen, self.game)
        self.saved.put_away()
        self.screen.line()
        self._part("terminal.look_back", "replay", "--review", self.saved.file)

    def _welcome(self) -> None:
        screen, game = self.screen, self.game
        screen.line(screen.words("terminal.title"), style="bold")
        screen.line(rules_in_brief(screen.language, game.rules))
        story.tell_players(screen, game)
        if self.shared:
            screen.say("terminal.hints_on" if self.saved.hints else "terminal.hints_off")
        screen.say("terminal.how_to_start")
        if game.winner is None:
            self._save()
            self._announce_round(game.view())

    def _make(self, move: Move | str) -> None:
        game, before = self.game, self.game.view()
        self.played.play(move, by_person=game.turn not in self.bots)
        self._save()
        after = game.view()
        result = after.last_round if after.last_round is not before.last_round else None
        for event in result.last_turn[-1:] if result else after.events[len(before.events) :]:
            self._announce(partial(story.tell_event, self.screen, game, event, game.last_move))
        if not result:
            return
        self._announce(partial(story.tell_round, self.screen, game, result))
        if game.winner is None:
            self._announce_round(after)

    def _announce_round(self, view: View) -> None:
        key = "terminal.tie_break" if view.tie_break else "terminal.round"
        self._announce(partial(self.screen.heading, self.screen.words(key, round=view.round)))
        # A resumed round is picked up from about one turn of each player ago.
        for event in view.events[-3 * len(view.players) :]:
            self._announce(partial(story.tell_event, self.screen, self.game, event))

    def _announce(self, tell: Callable[[], None]) -> None:
        tell()
        self.news.append(tell)

    def _ask_for_move(self, view: View) -> None:
        seat, screen = view.turn, self.screen
        arriving, asking = self.looking != seat, self.asking[seat]
        command = self._pass_keyboard(view) if arriving else None
        if command == "undo":
            return
        has_just_begun = view.events[-1].kind in ("choose", "draw", "take")
        asking.show(view, whole=arriving or not has_just_begun)
        while True:
            if command == "undo":
                # Once the keyboard has been passed, the last move is someone else's.
                if self._undo(seat if self.keyboard.is_live else None):
                    return
            elif command:
                self._answer(command, view)
            line = self.keyboard.ask(f"{view.players[seat].name}> ")
            if command := read_command(line):
                continue
            if not line.strip():
                asking.show(view, whole=True)
                continue
            try:
                if move := asking.meant(line, view):
                    self.news_seen[seat] = len(self.news)
                    self._make(move)
                    return
                screen.say("terminal.nothing_played")
            except IllegalMove as refusal:
                screen.line(explain(screen.language, refusal))

    def _undo(self, seat: int | None) -> bool:
        """For that seat, or else for whoever moved last. False if there is nothing to take back."""
        last = self.played.last_step
        if seat is None:
            seat = last.seat if last and self.shared else self.game.turn
        if not (count := self.played.undoable(seat, is_alone=not self.shared)):
            self.screen.say("refusal.nothing_to_undo")
            return False
        undone = self.played.undo(count)
        self.saved.game = self.game
        self._announce(partial(self.screen.say, "event.undo", name=self.game.players[seat]))
        if shows_hidden_card(undone) and not self.saved.notes.get("assisted"):
            self.saved.notes["assisted"] = True
            self.screen.say("terminal.assisted")
        self._save()
        if not self.shared:
            self.looking = None  # so that the whole table is shown again
        return True

    def _pass_keyboard(self, view: View) -> str | None:
        """Wait for the hand's owner. Returns a command of theirs that needs the hand shown."""
        command = None
        if self.shared and self.keyboard.is_live:
            if self._hide_hand():
                for tell in self.news[self.news_seen[view.turn] :]:
                    tell()
            prompt = self.screen.words("terminal.pass", name=view.players[view.turn].name)
            self.screen.heading(prompt)
            while (command := read_command(self.keyboard.ask("> "))) in _NEED_NO_HAND:
                if command != "undo":
                    self._answer(command, view)
                elif self._undo(None):
                    return command
                self.screen.heading(prompt)
        self.looking = view.turn
        return command

    def _hide_hand(self) -> bool:
        if exposed := self.shared and self.keyboard.is_live and self.looking is not None:
            self.screen.clear()
            self.keyboard.forget()
            self.looking = None
        return exposed

    def _answer(self, command: str, view: View) -> None:
        match command:
            case "hint" if self.shared and not self.saved.hints:
                self.screen.say("terminal.hints_off")
            case "score":
                story.tell_score(self.screen, self.game)
            case "history":
                story.tell_history(self.screen, self.game, self.game.results)
            case _:
                self.asking[view.turn].answer(command, view)

    def _save(self) -> None:
        """A full disk does not end the evening: the game goes on, and each move tries again."""
        try:
            self.saved.save()
        except OSError as error:
            if error.strerror != self.save_error:
                self.save_error = error.strerror
                self._warn_unsaved()
        else:
            self.save_error = None

    def _part(self, key: str, *command: str | Path) -> None:
        if self.save_error is None:
            self.screen.say(key)
            self.screen.command(*command)
        else:
            self._warn_unsaved()

    def _warn_unsaved(self) -> None:
        self.screen.say("terminal.not_saved", file=self.saved.file, why=self.save_error)
