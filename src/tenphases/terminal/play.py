"""`tenphases play`: running a new or saved game at the prompt until it is won or people quit."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tenphases.bots import Bot, make_bot
from tenphases.engine.game import Game
from tenphases.engine.moves import Move
from tenphases.engine.refusals import IllegalMove, Refusal
from tenphases.engine.view import View
from tenphases.rooms.tables.undo import UndoableGame, shows_hidden_card
from tenphases.terminal import score, story
from tenphases.terminal.asking import Asking
from tenphases.terminal.coming_and_going import ComingAndGoing
from tenphases.terminal.keyboard import Keyboard
from tenphases.terminal.rulebook import rules_in_brief
from tenphases.terminal.saves import SavedGame, unfinished_games
from tenphases.terminal.screen import Screen
from tenphases.terminal.start import USUAL_BOT
from tenphases.terminal.table import show_table
from tenphases.terminal.typed import CHANGES_OF_PLAYERS, read_command
from tenphases.text import explain

_NEED_NO_HAND = ("help", "rules", "score", "history", "undo", "quit", *CHANGES_OF_PLAYERS)


class PromptGame:
    def __init__(self, screen: Screen, saved: SavedGame, seed: int | None) -> None:
        self.screen, self.saved, self.seed = screen, saved, seed
        self.played = UndoableGame.resumed(saved.game)
        saved.game = self.played.game
        self.keyboard = Keyboard(screen)
        self.coming_and_going = ComingAndGoing(screen, self.keyboard, self.played, saved)
        self.occupants = saved.occupants()
        """Who is in each seat, as last announced to the players."""
        self.bots: dict[int, Bot] = {}
        self.asking = defaultdict[int, Asking](
            lambda: Asking(screen, self.keyboard, CHANGES_OF_PLAYERS)
        )
        self.save_error: str | None = None
        self.looking: int | None = None
        """The seat whose hand may still be on the screen, if any."""
        self.news: list[Callable[[], None]] = []
        """A function to print each announcement so far, to repeat it after clearing the screen."""
        self.news_seen = Counter[int]()

    @property
    def game(self) -> Game:
        return self.played.game

    @property
    def people(self) -> list[int]:
        return [seat for seat, each in enumerate(self.occupants) if each.is_person]

    @property
    def shared(self) -> bool:
        """Whether several people share the keyboard, so that hands must be hidden between turns."""
        return len(self.people) > 1

    def play(self) -> None:
        try:
            self._welcome()
            while self.game.winner is None and not self.saved.is_ended:
                view = self.game.view(self.game.turn)
                if view.turn in self.people:
                    self._ask_for_move(view)
                else:
                    self._make(self._bot(view.turn).choose(view))
        except (KeyboardInterrupt, EOFError):
            self.screen.line()
            self._hide_hand()
            file = self.saved.file
            named = () if [file] == unfinished_games()[:1] else ("--file", file)
            self._part("terminal.saved", "play", "--resume", *named)
            return
        score.tell_ending(self.screen, self.game, self.saved.occupants())
        self.saved.put_away()
        self.screen.line()
        self._part("terminal.look_back", "replay", "--review", self.saved.file)

    def _welcome(self) -> None:
        screen, game = self.screen, self.game
        screen.line(screen.words("terminal.title"), style="bold")
        screen.line(rules_in_brief(screen.language, game.rules))
        story.tell_players(screen, self.occupants)
        if self.shared:
            screen.say("terminal.hints_on" if self.saved.hints else "terminal.hints_off")
        screen.say("terminal.how_to_start")
        if game.winner is None:
            self._save()
            self._announce_round(game.view())

    def _bot(self, seat: int) -> Bot:
        if seat not in self.bots:
            seed = None if self.seed is None else self.seed + seat
            self.bots[seat] = make_bot(self.game.bots[seat] or USUAL_BOT, seed)
        return self.bots[seat]

    def _make(self, move: Move | str) -> None:
        game, before, occupants = self.game, self.game.view(), self.occupants
        self.played.play(move, by_person=game.turn in self.people)
        self._save()
        after = game.view()
        result = after.last_round if after.last_round is not before.last_round else None
        for event in result.last_turn[-1:] if result else after.events[len(before.events) :]:
            self._announce(partial(story.tell_event, self.screen, occupants, event, game.last_move))
        if not result:
            return
        self._announce(partial(story.tell_round, self.screen, game.rules, occupants, result))
        if game.winner is None:
            self._announce_changes()
            self._announce_round(after)

    def _announce_round(self, view: View) -> None:
        self._announce(partial(story.tell_deal, self.screen, view, self.occupants))
        # When a round is resumed, retell about the last turn of each player.
        for event in view.events[-3 * len(view.players) :]:
            self._announce(partial(story.tell_event, self.screen, self.occupants, event))

    def _announce_changes(self) -> None:
        before, self.occupants = self.occupants, self.saved.occupants()
        for seat in self.people:  # what happened before someone came is not told again for them
            if seat >= len(before) or not (before[seat].is_person and before[seat].player.playing):
                self.news_seen[seat] = len(self.news)
        rules = self.game.rules
        self._announce(partial(story.tell_changes, self.screen, rules, before, self.occupants))

    def _announce(self, tell: Callable[[], None]) -> None:
        tell()
        self.news.append(tell)

    def _ask_for_move(self, view: View) -> None:
        seat, screen = view.turn, self.screen
        arriving, asking = self.looking != seat, self.asking[seat]
        line = self._pass_keyboard(view) if arriving else ""
        if line is None:
            return
        if arriving or view.events[-1].kind not in ("choose", "draw", "take"):
            show_table(screen, view, self.occupants)
        asking.show(view)
        # At a real keyboard `undo` is for this seat alone. From a pipe it is for the last mover.
        undoer = seat if self.keyboard.is_live else None
        while not self._obey(line, view, undoer):
            line = self.keyboard.ask(f"{view.players[seat].name}> ")
            if read_command(line):
                continue
            if not line.strip():
                show_table(screen, view, self.occupants)
                asking.show(view)
                continue
            try:
                if move := asking.meant(line, view):
                    self.news_seen[seat] = len(self.news)
                    self._make(move)
                    return
                screen.say("terminal.nothing_played")
            except IllegalMove as refusal:
                screen.line(explain(screen.language, refusal))

    def _obey(self, line: str, view: View, undoer: int | None) -> bool:
        """If the typed line is a command, such as `undo` or `score`, carry it out.

        Return whether that changed the game. `undoer` is the seat whose move `undo` takes back, or
        None for whoever moved last.
        """
        match command := read_command(line):
            case "undo":
                return self._undo(undoer)
            case str() if command in CHANGES_OF_PLAYERS:
                return self._change_players(command, line)
            case "hint" if self.shared and not self.saved.hints:
                self.screen.say("terminal.hints_off")
            case "score":
                score.tell_score(self.screen, self.game, self.saved.occupants())
            case "history":
                story.tell_rounds(self.screen, self.game, self.saved.stand_ins)
                story.tell_this_round(self.screen, view, self.occupants)
            case str():
                self.asking[view.turn].answer(command, view)
        return False

    def _change_players(self, command: str, line: str) -> bool:
        before = self.saved.occupants()
        try:
            self.coming_and_going.run(command, line)
        except Refusal as refusal:
            self.screen.line(explain(self.screen.language, refusal))
            return False
        if self.saved.occupants() == before and not self.saved.is_ended:
            self.screen.say("terminal.nothing_changed")
            return False
        self._save()
        self._announce_changes()
        return True

    def _undo(self, seat: int | None) -> bool:
        """Take back the latest move of `seat`, or of whoever moved last if it is None.

        Return False if there is nothing to take back.
        """
        last = self.played.last_step
        if seat is None:
            seat = last.seat if last and self.shared else self.game.turn
        count = self.played.undoable(seat, is_alone=not self.shared)
        if not count or seat not in self.people:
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
        """Hide the last hand and wait for the player on turn, if the keyboard is shared.

        Return the line that they typed, or None if a command has changed the game meanwhile.
        """
        line = ""
        if self.keyboard.is_live and (self.shared or self._is_leavers_hand_shown):
            if self._hide_hand():
                for tell in self.news[self.news_seen[view.turn] :]:
                    tell()
            prompt = self.screen.words("terminal.pass", name=view.players[view.turn].name)
            self.screen.heading(prompt)
            while read_command(line := self.keyboard.ask("> ")) in _NEED_NO_HAND:
                if self._obey(line, view, None):
                    return None
                self.screen.heading(prompt)
        self.looking = view.turn
        return line

    @property
    def _is_leavers_hand_shown(self) -> bool:
        return self.looking is not None and self.looking not in self.people

    def _hide_hand(self) -> bool:
        is_secret = (self.shared and self.looking is not None) or self._is_leavers_hand_shown
        if exposed := is_secret and self.keyboard.is_live:
            self.screen.clear()
            self.keyboard.forget()
            self.looking = None
        return exposed

    def _save(self) -> None:
        """Save the game. If that fails, as on a full disk, warn and play on: each move retries."""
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
