"""A league at tables of two."""

from collections.abc import Collection, Sequence

from rentier.domain.pairing.byes import choose_byes
from rentier.domain.pairing.facts import SeatedRound


def fixtures(roster: Sequence[int], played: int) -> list[tuple[int, ...]]:
    """The circle method. Going first alternates, and a second cycle turns every table round."""
    ring = len(roster) - 1 + len(roster) % 2
    cycle, turn = divmod(played, ring)
    pairs = [(turn, ring) if turn % 2 else (ring, turn)] if ring < len(roster) else []
    for gap in range(1, ring // 2 + 1):
        one, other = (turn + gap) % ring, (turn - gap) % ring
        pairs.append((one, other) if gap % 2 else (other, one))
    return [(roster[other], roster[one]) if cycle % 2 else (roster[one], roster[other]) for one, other in pairs]


def round_robin_version_1(
    roster: Sequence[int], present: Collection[int], played: Sequence[SeatedRound]
) -> tuple[list[tuple[int, ...]], tuple[int, ...]]:
    """The tables, in seat order, and the bye. Those whose opponents have left play each other, even a second time."""
    due = [pair for pair in fixtures(roster, len(played)) if all(each in present for each in pair)]
    fixed = [each for pair in due for each in pair]
    spare = sorted(set(present).difference(fixed))
    byes = choose_byes(spare + fixed, len(present) % 2, played)
    tables = [pair for pair in due if set(pair).isdisjoint(byes)]
    spare = sorted(set(present).difference(byes, *tables))
    return tables + list(zip(spare[::2], spare[1::2], strict=True)), byes
