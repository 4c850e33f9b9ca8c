"""Who goes on from a round of a knockout."""

from collections.abc import Callable, Iterator, Sequence

from rentier.domain.pairing.facts import SeatedRound, Table
from rentier.domain.pairing.stages import Stage


def is_final(seated: SeatedRound) -> bool:
    return len(seated.tables) == 1 and not seated.byes


def going_on(
    stage: Stage, seated: SeatedRound, is_in: Callable[[int], bool], seed_of: Callable[[int], int]
) -> Iterator[tuple[int, int]]:
    """Each with their place at the table. Lazy, and from the tables that finish last, so asking for two is cheap."""
    for table in reversed(seated.tables):
        finishers = [each for each in _finishers(table, seed_of) if is_in(each)]
        yield from enumerate(finishers[: stage.advancing(len(table.seats))])
    yield from ((0, each) for each in seated.byes if is_in(each))


def _finishers(table: Table, seed_of: Callable[[int], int]) -> Sequence[int]:
    """Without a ranking the seeds decide, so that a void table does not leave a hole in the next round."""
    game = table.games.get(0)
    if game and not game.void:
        return game.ranking
    return sorted((each for each in table.seats if not game or each not in game.absent), key=seed_of)
