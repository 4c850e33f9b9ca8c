"""The PettingZoo environment, in which every seat is an agent."""

from operator import index
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from rentier.env.base import RENDER_MODES, BaseEnv
from rentier.env.encoding import Encoding
from rentier.env.episode import NO_SEAT
from rentier.rules.edition import Edition
from rentier.rules.options import Options


class AllSeatsEnv(BaseEnv, AECEnv):  # type: ignore[misc]  # PettingZoo has no type annotations
    """The agents are `player_0`, `player_1` and so on, by seat. An action outside the mask raises `ValueError`."""

    metadata = {"name": "rentier_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        players: int = 4,
        rules: str | Options = "arena",
        *,
        edition: Edition | str | Path = "classic",
        offers: bool = True,
        render_mode: str | None = None,
    ) -> None:
        BaseEnv.__init__(self, Encoding(edition, players, offers=offers), rules, render_mode)
        self.possible_agents = list(self._names)
        self._seats = {name: seat for seat, name in enumerate(self._names)}
        count = len(self.encoding.actions)
        self.action_spaces = {name: spaces.Discrete(count) for name in self._names}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=self.encoding.observation_space(), action_mask=spaces.Box(0, 1, (count,), np.int8)
            )
            for name in self._names
        }
        self._random = np_random()[0]

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np_random(index(seed))[0]
        self._begin([None] * len(self._names), self._random)
        self.agents = list(self._names)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._placed = 0
        self._select()

    def observe(self, agent: str) -> dict[str, Any]:
        episode, seat = self.episode, self._seats[agent]
        return {
            "observation": self.encoding.observation(episode.views[seat]),
            "action_mask": self.encoding.mask_of(episode.legal if seat == episode.seat else 0),
        }

    def step(self, action: Any) -> None:
        episode = self.episode
        if not self.agents:
            raise RuntimeError("The game is over; call reset() for another.")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        episode.play(action)
        self._select()

    def _select(self) -> None:
        """A reward comes only with a place, so the rewards of living agents stay zero."""
        episode = self.episode
        self.agent_selection = self._names[episode.seat]
        if episode.seat == NO_SEAT or episode.players_out > self._placed:
            self._placed = episode.players_out
            for agent in self.agents:
                if place := episode.place(self._seats[agent]):
                    self.terminations[agent], self.infos[agent] = True, {"place": place}
                    self.rewards[agent] = self._cumulative_rewards[agent] = episode.reward(place)
            self._deads_step_first()


env = AllSeatsEnv
