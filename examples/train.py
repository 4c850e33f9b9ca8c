"""Trains a policy against three `random` bots with MaskablePPO, and plays it as a bot. docs/environment.md explains."""

import argparse
from functools import cache
from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from rentier.bots import View
from rentier.env import OneSeatEnv, PolicyBot

FILE = "policy.zip"
torch.set_num_threads(1)  # the network is too small to gain from more


class ShareOfWorth(gymnasium.Wrapper[Any, Any, Any, Any]):
    """A win comes hundreds of steps after its causes, so each gain in the share of all wealth is rewarded too.

    Property counts double, since it earns rent. Otherwise buying, building and mortgaging would change nothing.
    """

    def __init__(self) -> None:
        self.table = OneSeatEnv(["random", "random", "random"], offers=False)
        super().__init__(self.table)

    def share(self) -> float:
        worths = [2 * player.worth - player.cash for player in self.table.game.players]
        return worths[self.table.seat] / max(sum(worths), 1)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        before = self.share()
        observation, reward, terminated, truncated, info = self.table.step(action)
        return observation, reward + 10 * (self.share() - before), terminated, truncated, info


def train(steps: int) -> None:
    games = make_vec_env(ShareOfWorth, n_envs=32, seed=1)
    model = MaskablePPO(
        "MlpPolicy", games, n_steps=64, batch_size=256, n_epochs=4, learning_rate=1e-3, gamma=0.9, seed=1, verbose=1
    )
    model.learn(steps).save(FILE)


@cache
def trained_policy() -> Any:
    return MaskablePPO.load(FILE, device="cpu").policy


class Trained(PolicyBot):
    offers = False

    def act(self, observation: np.ndarray, mask: np.ndarray, view: View) -> int:
        """It draws its action as it did in training, but with luck that a seed repeats."""
        with torch.no_grad():
            choice = trained_policy().get_distribution(torch.from_numpy(observation)[None], mask)
        return view.random.choices(range(len(mask)), choice.distribution.probs[0].tolist())[0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=200_000, help="with 0, it saves an untrained policy")
    train(parser.parse_args().steps)
