"""Setting up a new game for `tenphases play`, or finding the saved game to resume."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from tenphases.bots import LEVELS
from tenphases.console import harmless
from tenphases.engine.game import Game
from tenphases.engine.refusals import Refusal, excerpt
from tenphases.engine.rules import Rules
from tenphases.terminal.flag_values import read_head_starts
from tenphases.terminal.saves import SavedGame, unfinished_games
from tenphases.terminal.screen import Screen
from tenphases.text import LANGUAGES, explain, say
from tenphases.text.wording import plain

USUAL_BOT = "normal"
_PART_OF_A_FLAG = re.compile(r".*=\s*[0-9]+")


def new_game(
    screen: Screen,
    players: Sequence[str],
    rules: Rules,
    head_start: Sequence[str],
    seed: int | None,
    file: Path | None,
) -> SavedGame:
    """Return a new game among `players`, which are people's names and bots' levels, as typed.

    If no person is named, one is added. A person who is alone gets a bot to play against.
    """
    typed = [" ".join(name.split()) for word in players for name in word.split(",") if name.strip()]
    for name in filter(_PART_OF_A_FLAG.fullmatch, typed):
        raise Refusal("part_of_a_flag", text=excerpt(name))
    if all(map(level_named, typed)):
        typed.insert(0, screen.words("terminal.player"))
    if len(typed) == 1:
        typed.append(USUAL_BOT)
    levels = [level_named(name) for name in typed]
    names: list[str] = []
    for name, level in zip(typed, levels, strict=True):
        names.append(free_name(screen, name, level, names))
    ahead = read_head_starts(head_start, rules, names, typed)
    saved = SavedGame.new(Game(names, rules, seed, head_start=ahead, bots=levels), file)
    if file is None and (earlier := unfinished_games()):
        screen.say("terminal.earlier_game_kept")
        screen.command("play", "--resume", "--file", earlier[0])
    return saved


def resumed_game(screen: Screen, file: Path | None) -> SavedGame:
    if file:
        return _playable(file)
    for latest in unfinished_games():
        try:
            return _playable(latest)
        except Refusal as refusal:
            reason = explain(screen.language, refusal)
            screen.say("terminal.damaged_save", file=latest, reason=reason)
    raise Refusal("nothing_to_resume")


def _playable(file: Path) -> SavedGame:
    saved = SavedGame.read(file)
    for level in saved.game.bots:
        if level is not None and level not in LEVELS:
            raise Refusal("unknown_saved_bot", text=excerpt(level), levels=list(LEVELS))
    if saved.is_ended:  # whoever names its file wants to go on after all
        del saved.notes["ended"]
    return saved


def free_name(screen: Screen, typed: str, level: str | None, taken: Sequence[str]) -> str:
    """Return an unused name for a new player: `typed` or, if `level` makes it a bot, a bot's name.

    A number is added to a name that is already `taken`.
    """
    # A bot is named after its seat, so `skip 2` and `skip bot 2` agree.
    wanted = screen.words("terminal.bot", seat=len(taken)) if level else harmless(typed)
    choices = (f"{wanted} {n}" if n > 1 else wanted for n in count(1))
    return next(each for each in choices if plain(each) not in map(plain, taken))


def level_named(word: str) -> str | None:
    for level in LEVELS:
        if plain(word) in (plain(say(language, f"bot.{level}")) for language in LANGUAGES):
            return level
    return None
