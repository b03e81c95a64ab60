"""A PettingZoo environment. It needs the extra `pettingzoo`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from pentad import Game


class Environment(AECEnv):
    """The agents `black` and `white` take turns. A win earns 1 and a loss -1, and an illegal action raises ValueError.

    An `observation` has three planes: the agent's stones, its opponent's, and ones if the agent is Black.
    """

    metadata = {"name": "pentad_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, rule: str = "freestyle", size: int | str = 15, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError('render_mode must be None or "ansi"')
        self.render_mode = render_mode
        self.possible_agents = ["black", "white"]
        self._empty = Game(rule, size)
        height, width = self._empty.height, self._empty.width
        self._action_spaces = {agent: spaces.Discrete(height * width) for agent in self.possible_agents}
        self._observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (height, width, 3), np.int8),
                action_mask=spaces.Box(0, 1, (height * width,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = self._empty.copy()
        self.agents = self.possible_agents[:]
        self.agent_selection: str = self.game.to_move
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        board, own = self.game.board(), 1 if agent == "black" else -1
        planes = np.stack([board == own, board == -own, np.full(board.shape, own == 1)], axis=-1)
        mask = self.game.legal_mask().ravel() & (agent == self.game.to_move)
        return {"observation": planes.astype(np.int8), "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the game is not over, so there must be an action")
        self.game.play(action)
        self.agent_selection = self.game.to_move
        if result := self.game.result:
            self.rewards = {
                agent: 0.0 if result == "draw" else 1.0 if agent == result else -1.0 for agent in self.agents
            }
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str:
        return str(self.game)

    def close(self) -> None:
        """It holds nothing that needs closing."""
