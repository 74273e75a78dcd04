"""Ten Phases as a Gymnasium environment: one agent against our bots. An episode is a whole game."""

from collections.abc import Sequence
from operator import index
from typing import Any

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    error.add_note('In the project\'s folder, run: pip install ".[pettingzoo]"')
    raise

from tenphases.engine.game import Game
from tenphases.engine.moves import Move
from tenphases.engine.rules import Rules
from tenphases.engine.view import RoundResult, View
from tenphases.lab.contestants import Contestant
from tenphases.lab.env import env

__all__ = ["AgainstBots"]

MOST_MASKED_IN_A_ROW = 1000
"""How many illegal actions in a row truncate an episode, which might otherwise never end."""

Observation = NDArray[np.float32]


class AgainstBots(gymnasium.Env[Observation, np.int64]):
    """A Gymnasium environment in which one agent plays whole games against bots.

    `rivals` are 1 to 6 bots, each a level or `module:Class`. `rules` is a preset's name or a
    `Rules`. The agent's seat is drawn anew for each game. `head_start` lists the phases completed
    from the start, the agent's and then each rival's, wherever they sit.

    The reward is 1 for a win, and −1 divided by the number of rivals for a loss. Each round also
    adds `round_reward` times the phases that the agent gained in it, less the rivals' mean gain.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(
        self,
        rivals: Sequence[str] | str = ("normal",),
        rules: Rules | str = "home",
        round_reward: float = 0.0,
        render_mode: str | None = None,
        *,
        head_start: Sequence[int] | None = None,
    ) -> None:
        names = rivals.replace(",", " ").split() if isinstance(rivals, str) else rivals
        self._rivals = [Contestant.find(name) for name in names]
        self._table = table = env(1 + len(self._rivals), rules, render_mode, head_start=head_start)
        self._head_start = table.head_start
        self.round_reward, self.render_mode = round_reward, render_mode
        self.actions, self.layout = table.actions, table.layout
        self.action_space = table.action_space("player_0")
        self.observation_space = table.observation_space("player_0")["observation"]
        self.seat = self._masked = 0

    @property
    def game(self) -> Game:
        """The `Game` in progress, to read but not to play on. `RuntimeError` before any `reset`."""
        return self._table.game

    @property
    def view(self) -> View:
        """The agent's `View` of the game, such as to ask a bot what it would play."""
        return self.game.view(self.seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return an array with True for each action that is legal now, as `MaskablePPO` expects."""
        mask: NDArray[np.int8] = self._seen["action_mask"]
        return mask.astype(np.bool_)

    def actions_of(self, move: Move | str) -> list[int]:
        """Return the numbers of the actions to pass to `step` in order to make `move`.

        That is one action, or two for a hit whose card fits several places: the card, then the
        place. All ways to lay down the phase give the same action. Raise `IllegalMove` if the move
        is illegal, and `ValueError` if a card has been chosen for a hit and `move` does not hit it.
        """
        return self._table.actions_of(move)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a new game, and let the bots play until it is the agent's turn.

        Return the observation and an empty `info`. A `seed` fixes the seat, the deals and the bots'
        seeds. `options` is ignored.
        """
        super().reset(seed=seed)
        random, seats = self.np_random, 1 + len(self._rivals)
        while True:  # a game that is over before the agent's first move is dealt again
            self.seat = int(random.integers(seats))
            self._table.head_start = [self._head_start[n - self.seat] for n in range(seats)]
            self._table.reset(int(random.integers(2**63)))
            self._bots = {
                (self.seat + step) % seats: rival.make(int(random.integers(2**31)))
                for step, rival in enumerate(self._rivals, 1)
            }
            self._let_bots_play()
            if not self._is_over:
                self._masked = 0
                return self._seen["observation"], {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take the agent's action, and let the bots play until it is the agent's turn again.

        Return `(observation, reward, terminated, truncated, info)`. An action outside the mask
        changes nothing and sets `info["masked"]`; 1,000 in a row truncate the episode. Raise
        `ValueError` if there is no such action, and `RuntimeError` if the game is over.
        """
        table, game = self._table, self.game
        if self._is_over:
            raise RuntimeError("The game is over. Call reset() for another.")
        if not self.action_space.contains(np.int64(index(action))):
            raise ValueError(f"There is no action {action}.")
        if not self._seen["action_mask"][action]:
            self._masked += 1
            is_stuck = self._masked >= MOST_MASKED_IN_A_ROW
            return self._seen["observation"].copy(), 0.0, False, is_stuck, {"masked": True}
        self._masked, rounds_before = 0, len(game.results)
        table.step(action)
        self._let_bots_play()
        agent = table.possible_agents[self.seat]
        gained = sum(map(self._phases_gained, game.results[rounds_before:]))
        reward = table.rewards[agent] + self.round_reward * gained
        ending = table.terminations[agent], table.truncations[agent]
        return self._seen["observation"], reward, *ending, {}

    def render(self) -> Any:
        """Return the table and every hand as text, if `render_mode` is "ansi"."""
        return self._table.render()

    @property
    def _is_over(self) -> bool:
        return any(self._table.terminations.values()) or any(self._table.truncations.values())

    def _let_bots_play(self) -> None:
        table, game = self._table, self.game
        while not self._is_over and game.turn != self.seat:
            table.play(self._bots[game.turn].choose(game.view(game.turn)))
        self._seen = table.observe(table.possible_agents[self.seat])

    def _phases_gained(self, result: RoundResult) -> float:
        """Return the phases that the agent completed in the round, less the rivals' mean."""
        gains = [
            len(a.completed) - len(b.completed)
            for b, a in zip(result.before, result.after, strict=True)
        ]
        return gains.pop(self.seat) - sum(gains) / len(gains)


gymnasium.register("tenphases/AgainstBots-v0", entry_point=f"{__name__}:AgainstBots")
