"""Ten Phases as a PettingZoo AEC environment. An episode is a whole game."""

from collections.abc import Sequence
from operator import index
from random import Random
from typing import Any, ClassVar

try:
    import numpy as np
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    error.add_note('In the project\'s folder, run: pip install ".[pettingzoo]"')
    raise

from tenphases.engine.best_opening import best_opening_in
from tenphases.engine.cards import Card, format_cards
from tenphases.engine.entrants import checked_starts
from tenphases.engine.game import Game
from tenphases.engine.moves import Hit, Move, Open
from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules, as_rules
from tenphases.lab.actions import ACTIONS, Choices, actions_for, choices_of, places_of
from tenphases.lab.deadlock import is_deadlocked
from tenphases.lab.observation import LAYOUT, Observer, highest_for, layout_for
from tenphases.lab.scope import Scope
from tenphases.text import explain

__all__ = ["ACTIONS", "LAYOUT", "env"]


def env(
    players: int = 2,
    rules: Rules | str = "home",
    render_mode: str | None = None,
    *,
    head_start: Sequence[int] | None = None,
) -> "TableEnv":
    """Return a PettingZoo AEC environment for 2 to 7 players. Call its `reset` before all else.

    `rules` is a preset's name or a `Rules`. `render_mode` is "ansi", "human" or None. `head_start`
    is, by seat, how many phases are completed from the start. Raise `ValueError` for a wrong
    argument.
    """
    return TableEnv(players, as_rules(rules), render_mode, head_start)


def _checked_head_start(given: Any, rules: Rules, players: int) -> list[int]:
    """Return each seat's head start as a plain `int`, or raise `ValueError` with the reason."""
    if isinstance(given, np.ndarray | list | tuple):
        given = [int(each) if isinstance(each, np.integer) else each for each in given]
    try:
        return [len(start.completed) for start in checked_starts(rules, given, None, players)]
    except Refusal as refusal:
        refusal.add_note(explain("en", refusal))
        raise


class TableEnv(AECEnv):  # type: ignore[misc]
    """A PettingZoo AEC environment with an agent in every seat. Build one with `env`.

    The agents are `player_0`, `player_1` and so on, and an episode is a whole game. At its end the
    winner's reward is 1, and the others share −1. A deadlocked game is truncated with no reward.
    `actions` names each action, and `layout` gives the slice of each part of an observation.

    The class checks actions itself, since PettingZoo's wrappers would take longer than the step.
    """

    agent_selection: str
    metadata: ClassVar[dict[str, Any]] = {
        "name": "tenphases_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int, rules: Rules, render_mode: str | None, head_start: Sequence[int] | None
    ) -> None:
        if players not in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
            raise ValueError(f"players must be {FEWEST_PLAYERS} to {MOST_PLAYERS}, not {players!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.rules, self.render_mode = rules, render_mode
        self.head_start = _checked_head_start(head_start, rules, players)
        """Each seat's head start in phases. A change takes effect at the next `reset`."""
        self._scope = Scope.of(rules)
        self.actions, self.layout = actions_for(self._scope), layout_for(self._scope)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        # Each agent has spaces of its own, so that they can be seeded apart.
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self._seats}
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}
        self._seeds = Random()
        self._game: Game | None = None
        self._choices: Choices = {}
        self._placing: Card | None = None
        """The card that the agent has chosen to hit, while it has still to choose where."""

    @property
    def game(self) -> Game:
        """The `Game` in progress, to read its record or a view. Move only by `step` or `play`.

        Raise `RuntimeError` before the first `reset`.
        """
        if self._game is None:
            raise RuntimeError("Call reset() first.")
        return self._game

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the agent's observation space: a `Dict` of `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """Return the agent's action space: a `Discrete` with a number for each of `actions`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game. `options` is ignored.

        A `seed` fixes the deals of this game, and of the games of later resets that give no seed.
        """
        if seed is not None:
            self._seeds.seed(index(seed))
        self.agents = list(self.possible_agents)
        self._game = Game(
            self.agents, self.rules, self._seeds.getrandbits(64), head_start=self.head_start
        )
        self._observer = Observer(self._game.view(), self._scope)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._look()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what the agent can see, as a dict of `observation` and `action_mask` arrays.

        The mask has 1 for each legal action, and is all zeros when it is not the agent's turn.
        """
        game, seat = self._game_of_same_players(), self._seats[agent]
        mask = bytearray(len(self.actions))
        view, placing = self._view, self._placing
        if seat == view.seat:
            for action in self._choices:
                mask[action] = 1
        else:
            view, placing = game.view(seat), None
        return {
            "observation": self._observer.encode(view, seat, placing),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def step(self, action: Any) -> None:
        """Take an action for the agent on turn. An agent whose episode is over passes None.

        A hit that fits several places takes two steps: the card, and then the place. Raise
        `ValueError`, and change nothing, for an action outside the mask. Raise `RuntimeError` if no
        game is in progress, or a player has been added to the game or taken out.
        """
        self._game_of_same_players()
        agent = self.agent_selection
        if not self.agents:
            raise RuntimeError("The game is over. Call reset() for another.")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        moves = self._choices.get(index(action))
        if moves is None:
            legal = {each: self.actions[each] for each in self._choices}
            raise ValueError(f"Action {action} is masked. The legal ones are {legal}.")
        move, view = moves[0], self._view
        if len(moves) > 1:
            hits = [each for each in moves if isinstance(each, Hit)]
            self._choices, self._placing = places_of(hits), hits[0].card
            return
        if type(move) is Open:
            move = best_opening_in(view) or move
        self.play(move)

    def actions_of(self, move: Move | str) -> list[int]:
        """Return the numbers of the actions to pass to `step` in order to make `move`.

        That is one action, or two for a hit whose card fits several places: the card, then the
        place. All ways to lay down the phase give the same action. Raise `IllegalMove` if the move
        is illegal, and `ValueError` if a card has been chosen for a hit and `move` does not hit it.
        """
        made = self._as_recorded(move)
        for action, moves in self._choices.items():
            if made in moves or (type(made) is Open and type(moves[0]) is Open):
                hits = [each for each in moves if isinstance(each, Hit) and each == made]
                return [action, *places_of(hits)] if len(moves) > 1 else [action]
        raise ValueError(f"A hit of {self._placing} is waiting for its place.")

    def _as_recorded(self, move: Move | str) -> Move | None:
        """Return `move` spelled as the engine's list of legal moves has it, or raise `IllegalMove`.

        In that spelling, a hit on a run names the low or high end only if the card fits both.
        """
        trial = self.game.copy()
        trial.play(move)
        return trial.last_move

    def play(self, move: Move | str) -> None:
        """Make a `Move`, or its text, for the agent on turn, instead of stepping by actions.

        This lets a bot play a seat. Raise `IllegalMove` if the move is illegal.
        """
        game, view = self._game_of_same_players(), self._view
        game.play(move)
        self._look()
        if game.winner is not None:
            self._reward(game.winner)
        elif self._view.round != view.round and is_deadlocked(game):
            self.truncations = dict.fromkeys(self.agents, True)
            self._choices = {}

    def render(self) -> str | None:
        """Show the table and every hand as text: return it in "ansi" mode, print it in "human"."""
        if self.render_mode is None:
            logger.warn("render() shows nothing without a render_mode.")
            return None
        game = self.game
        hands = (format_cards(game.view(seat).hand) for seat in range(len(game.players)))
        lines = [str(game.view()), *(f"hand, seat {n}  {hand}" for n, hand in enumerate(hands))]
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def close(self) -> None:
        """Do nothing. PettingZoo requires `close` wherever there is `render`."""

    def _game_of_same_players(self) -> Game:
        """Return the game. Raise `RuntimeError` if there is none, or anyone has joined or left."""
        if any((game := self.game).race.roster):
            raise RuntimeError("Nobody can join or leave an environment's game. Call reset().")
        return game

    def _look(self) -> None:
        self._view = self.game.view(self.game.turn)
        self._choices, self._placing = choices_of(self._view, self.actions), None
        self.agent_selection = self.possible_agents[self._view.turn]
        if self.render_mode == "human":
            self.render()

    def _reward(self, winner: int) -> None:
        loss = -1 / (len(self.agents) - 1)
        self.rewards = {agent: 1.0 if s == winner else loss for agent, s in self._seats.items()}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, highest_for(self._scope), dtype=np.float32),
            action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
        )
