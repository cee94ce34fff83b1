"""This module puts a `Simulator` behind PettingZoo's interface for agents that take turns."""

import random
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from p2pcards.errors import BadInput
from p2pcards.games.simulator import Simulator
from p2pcards.games.view import View
from p2pcards.rl.encoding import Observation, encoding_for, observe, to_move


class Environment(AECEnv):  # type: ignore[misc]  # PettingZoo publishes no types.
    """An `Environment` plays one match an episode, with an agent a seat and rewards at the end."""

    def __init__(self, game: str, seats: int | None, options: Mapping[str, object] | None) -> None:
        super().__init__()
        sample = Simulator(game, seats, options, seed=0).view(0)
        self._table = sample.rules, sample.seats, sample.options
        self._random = random.Random()
        self._simulator: Simulator | None = None
        self._views: dict[str, View] = {}
        self.metadata = {
            "name": f"{sample.game}_v0",
            "render_modes": [],
            "is_parallelizable": False,
        }
        self.render_mode = None
        self.possible_agents = [f"player_{seat}" for seat in range(sample.seats)]
        self.agents: list[str] = []
        self.actions = tuple(encoding_for(sample)[0].actions)
        """This has the name of each action."""
        # Each agent has spaces of its own, so that they can be seeded apart.
        count, shape = len(self.actions), observe(sample)["observation"].shape
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal as a `Simulator` does with this seed. Later resets without one follow from it.

        PettingZoo's `options` are ignored: the game's were fixed with the spaces.
        """
        if seed is None:
            seed = self._random.getrandbits(64)
        else:
            self._random.seed(f"after {seed}")
        self._simulator = Simulator(*self._table, seed=int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def view(self, agent: str) -> View:
        """Return an agent's `View`, for an opponent that is an ordinary bot."""
        if agent not in self.possible_agents:
            raise BadInput(
                "There is no agent {name}. Choose from: {choices}.",
                name=repr(agent)[:40],
                choices=", ".join(self.possible_agents),
            )
        if agent not in self._views:  # A view works out its legal moves only once.
            self._views[agent] = self._match.view(self.possible_agents.index(agent))
        return self._views[agent]

    def observe(self, agent: str) -> Observation:
        return observe(self.view(agent))

    def last(self, observe: bool = True) -> Any:
        self._require_agents()
        return super().last(observe)

    def step(self, action: SupportsIndex) -> None:
        """A masked action raises `IllegalMove`, and changes nothing."""
        self._require_agents()
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._match.play(to_move(self.view(self.agent_selection), action))
        self._move_on()

    def render(self) -> None:
        """Draw nothing. ``view(agent).to_json()`` has all that one would show."""

    def close(self) -> None:
        """It holds nothing to release."""

    @property
    def _match(self) -> Simulator:
        if self._simulator is None:
            raise _no_match()
        return self._simulator

    def _require_agents(self) -> None:
        if not self.agents:
            raise _no_match()

    def _move_on(self) -> None:
        self._views = {}
        if (seat := self._match.due) is not None:
            self.agent_selection: str = self.possible_agents[seat]
            return
        # The only rewards are these, so there are no earlier ones to clear.
        losers = self._match.losers or []
        winners = len(self.agents) - len(losers)
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = -1.0 if seat in losers else len(losers) / winners
            self.terminations[agent] = True
        self._accumulate_rewards()


def _no_match() -> BadInput:
    return BadInput("No match is being played. Call reset() first.")
