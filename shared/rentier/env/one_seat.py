"""The Gymnasium environment, in which one seat plays against bots."""

from collections.abc import Sequence
from operator import index
from pathlib import Path
from typing import Any, SupportsIndex

from gymnasium import Env, spaces

from rentier.bots.bot import Bot
from rentier.bots.roster import HOUSE_BOTS
from rentier.env.base import RENDER_MODES, BaseEnv
from rentier.env.encoding import Encoding, Mask, Observation
from rentier.rules.edition import Edition
from rentier.rules.options import Options
from rentier.rules.refusals import SetupError


class OneSeatEnv(BaseEnv, Env[Observation, Any]):
    """Each rival is a house bot's name or a subclass of `Bot`. With no `seat`, each game draws one.

    An action outside the mask plays the default, as it does for a hosted bot, and sets `illegal` in the info.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rivals: Sequence[str | type[Bot]] = ("trader", "trader", "trader"),
        rules: str | Options = "arena",
        *,
        edition: Edition | str | Path = "classic",
        seat: int | None = None,
        offers: bool = True,
        render_mode: str | None = None,
    ) -> None:
        if isinstance(rivals, str):
            raise SetupError(f"The rivals must be a list of bots, not the one text {rivals!r}.")
        self._rivals = [_bot(rival) for rival in rivals]
        BaseEnv.__init__(self, Encoding(edition, len(rivals) + 1, offers=offers), rules, render_mode)
        if seat is not None and not 0 <= index(seat) <= len(rivals):
            raise SetupError(f"The seat must be from 0 to {len(rivals)}, not {seat}.")
        self._fixed_seat, self.seat = seat, 0
        self.observation_space = self.encoding.observation_space()
        self.action_space = spaces.Discrete(len(self.encoding.actions))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        Env.reset(self, seed=None if seed is None else index(seed))
        self.seat = int(self.np_random.integers(len(self._names)) if self._fixed_seat is None else self._fixed_seat)
        self._begin([*self._rivals[: self.seat], None, *self._rivals[self.seat :]], self.np_random)
        self._ended = False
        return self._observation(), {"action_mask": self.action_masks()}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, number = self.episode, self.encoding.number(action)
        if self._ended:
            raise RuntimeError("The game is over; call reset() for another.")
        is_legal = bool(episode.legal >> number & 1)
        if is_legal:
            episode.play(number)
        elif episode.legal:  # a game can be decided before the seat has had a move
            episode.play_default()
        info: dict[str, Any] = {"action_mask": self.action_masks(), "illegal": not is_legal}
        if (place := episode.place(self.seat)) is None:
            return self._observation(), 0.0, False, False, info
        self._ended = True
        return self._observation(), episode.reward(place), True, False, info | {"place": place}

    def action_masks(self) -> Mask:
        """The mask, under the name by which sb3-contrib asks for it."""
        return self.encoding.mask_of(self.episode.legal)

    def _observation(self) -> Observation:
        return self.encoding.observation(self.episode.views[self.seat])


def _bot(rival: str | type[Bot]) -> type[Bot]:
    if isinstance(rival, type) and issubclass(rival, Bot):
        return rival
    if isinstance(rival, str) and rival in HOUSE_BOTS:
        return HOUSE_BOTS[rival]
    raise SetupError(f"A rival must be a subclass of Bot, or one of {', '.join(HOUSE_BOTS)}, not {rival!r}.")
