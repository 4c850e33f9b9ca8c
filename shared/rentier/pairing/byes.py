"""Who sits out."""

from collections import Counter
from collections.abc import Sequence

from rentier.pairing.facts import SeatedRound


def choose_byes(candidates: Sequence[int], count: int, rounds: Sequence[SeatedRound]) -> tuple[int, ...]:
    """The first of those who have played most in `rounds`.

    A round missed counts against one like a bye, and at equal counts for more, so staying away never earns one.
    """
    if not count:
        return ()
    played = Counter(each for seated in rounds for table in seated.tables for each in table.seats)
    for seated in rounds:
        for table in seated.tables:
            for each in {each for game in table.games.values() for each in game.absent}:
                played[each] -= 1
    byes = Counter(each for seated in rounds for each in seated.byes)
    return tuple(sorted(candidates, key=lambda each: (-played[each], -byes[each]))[:count])
