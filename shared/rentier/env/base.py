"""What the two environments share: their rules, their current game, and its picture as text."""

from collections.abc import Sequence
from dataclasses import replace

from numpy.random import Generator

from rentier.bots.bot import Bot
from rentier.env.encoding import Encoding
from rentier.env.episode import Episode
from rentier.rules.assembly import new_state
from rentier.rules.game import Game
from rentier.rules.options import Options
from rentier.rules.presets import HOSTED_MAX_ROUNDS, options_of

RENDER_MODES = ["ansi"]


class BaseEnv:
    def __init__(self, encoding: Encoding, rules: str | Options, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f'The render_mode must be "ansi" or None, not {render_mode!r}.')
        self.encoding, self.render_mode = encoding, render_mode
        options = options_of(rules, encoding.edition)
        self._options = replace(options, max_rounds=options.max_rounds or HOSTED_MAX_ROUNDS)
        self._names = [f"player_{seat}" for seat in range(encoding.players)]
        new_state(self._names, encoding.edition, self._options)  # refuses bad rules now, and not at the first reset
        self._episode: Episode | None = None

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise RuntimeError("There is no game yet; call reset() first.")
        return self._episode

    @property
    def game(self) -> Game:
        """The game in play, sealed bids included. Read it or copy it, but play only through `step`."""
        return self.episode.game

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        game = self.game
        lines = [f"Round {game.round}: {game.as_dict()['waiting']}"]
        for player in game.players:
            where = f"{game.edition.amount(player.cash)}, on {game.squares[player.at].name}, deeds {list(player.deeds)}"
            lines.append(f"{player.name}: {'out' if player.out else where}")
        return "\n".join(lines)

    def close(self) -> None:
        self._episode = None

    def _begin(self, bots: Sequence[type[Bot] | None], random: Generator) -> None:
        game = Game(self._names, self._options, edition=self.encoding.edition, seed=int(random.integers(2**63)))
        self._episode = Episode(game, self.encoding, [bot() if bot else None for bot in bots])
