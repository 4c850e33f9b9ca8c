"""Counts who has finished ahead of whom. Ratings need no more, so its size does not follow the number of games."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, combinations

from rentier.v1.ladder_log_pb2 import MatchGame, Rated
from rentier.v1.ladder_service_pb2 import TallySnapshot


class Tally:
    def __init__(self, stored: TallySnapshot) -> None:
        numbers = list(stored.ahead)
        self.ahead = Counter(dict(zip(zip(numbers[::3], numbers[1::3], strict=True), numbers[2::3], strict=True)))
        self.games, self.wins = Counter(dict(stored.games)), Counter(dict(stored.wins))
        self.total_games, self.unrated_matches = stored.total_games, stored.unrated_matches
        self.rated = Rated(ratings=stored.rated.ratings)

    def count(self, games: Iterable[MatchGame]) -> None:
        """Of one match."""
        self.unrated_matches += 1
        for game in games:
            self.total_games += 1
            self.ahead.update(combinations(game.ranking, 2))
            self.games.update(game.ranking)
            self.wins.update(game.ranking[:1])

    def snapshot(self) -> TallySnapshot:
        return TallySnapshot(
            ahead=chain.from_iterable((*pair, times) for pair, times in self.ahead.items()),
            games=self.games,
            wins=self.wins,
            total_games=self.total_games,
            unrated_matches=self.unrated_matches,
            rated=self.rated,
        )
