"""Chooses who gets a bye."""

from collections import Counter
from collections.abc import Callable, Sequence

from rentier.domain.pairing.history import SeatedRound


def choose_byes(candidates: Sequence[int], count: int, rounds: Sequence[SeatedRound]) -> tuple[int, ...]:
    """The first of those who have played most in `rounds`.

    A round missed counts against one like a bye, and at equal counts for more, so staying away never earns one.
    """
    return tuple(sorted(candidates, key=_turn_to_rest(rounds))[:count]) if count else ()


def bye_candidates(candidates: Sequence[int], rounds: Sequence[SeatedRound]) -> list[int]:
    """All who have as good a right to one bye as the entrant that `choose_byes` picks, in the order given."""
    turn = _turn_to_rest(rounds)
    first = min(map(turn, candidates))
    return [each for each in candidates if turn(each) == first]


def _turn_to_rest(rounds: Sequence[SeatedRound]) -> Callable[[int], tuple[int, int]]:
    played = Counter(each for seated in rounds for table in seated.tables for each in table.seats)
    for seated in rounds:
        for table in seated.tables:
            for each in {each for game in table.games.values() for each in game.absent}:
                played[each] -= 1
    byes = Counter(each for seated in rounds for each in seated.byes)
    return lambda each: (-played[each], -byes[each])
