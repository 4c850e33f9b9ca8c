"""Tests whether the dice look fair, for each event and each of its players."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import prod

from rentier.reports.fairplay.tails import binomial_both_tails, chi_squared_tail, holm
from rentier.reports.fairplay.throws import Throws
from rentier.rules.mechanics.speed_die import FACES

LEVEL = 0.01
"""Fair dice have anything flagged in at most about this share of reports."""
# Far above the usual five, since the correction looks a long way into the tail.
_LEAST_EXPECTED_OF_A_FACE = 20
_LEAST_EXPECTED_DOUBLES = 10


@dataclass(frozen=True, slots=True)
class Faces:
    """How often each face came up, on all the dice with this many `sides`, or on the `speed` die."""

    sides: int
    counts: tuple[int, ...]
    expected: float
    speed: bool = False


@dataclass(frozen=True, slots=True)
class DiceLine:
    """A whole event has no `player`. A p-value is None where the throws are too few.

    `corrected_p` is the lower of the two, after Holm's correction for every test in the report.
    """

    event: str
    player: str | None
    throws: int
    faces: tuple[Faces, ...]
    chi_squared: float
    freedom: int
    faces_p: float | None
    doubles: int
    expected_doubles: float
    doubles_p: float | None
    corrected_p: float | None = None
    flagged: bool = False


@dataclass(frozen=True, slots=True)
class DiceReport:
    """`repeated` is the throws that the events' lines leave out, because another game had thrown the same dice."""

    games: int
    repeated: int
    tests: int
    level: float
    events: tuple[DiceLine, ...]
    players: tuple[DiceLine, ...]


def dice_report(seats: Iterable[Throws]) -> DiceReport:
    streams: defaultdict[tuple[str, str | None], dict[bytes, Throws]] = defaultdict(dict)
    games = set()
    for seat in seats:
        games.add(seat.game)
        for known in (streams[seat.event, None], streams[seat.event, seat.name]):
            # Each use of a stream begins at its start, so the longest holds all the others.
            known[seat.stream] = max(known.get(seat.stream, seat), seat, key=lambda each: each.count)
    lines = [_line(event, player, list(known.values())) for (event, player), known in streams.items()]
    tests = [(n, p) for n, line in enumerate(lines) for p in (line.faces_p, line.doubles_p) if p is not None]
    for (n, _), corrected in sorted(zip(tests, holm([p for _, p in tests]), strict=True), key=lambda test: -test[1]):
        lines[n] = replace(lines[n], corrected_p=corrected, flagged=corrected < LEVEL)
    lines.sort(key=_oddest_first)
    events = tuple(line for line in lines if line.player is None)
    players = tuple(line for line in lines if line.player is not None)
    repeated = sum(line.throws for line in players) - sum(line.throws for line in events)
    return DiceReport(len(games), repeated, len(tests), LEVEL, events, players)


def _oddest_first(line: DiceLine) -> tuple[float, str, str]:
    return min((p for p in (line.faces_p, line.doubles_p) if p is not None), default=2), line.event, line.player or ""


def _line(event: str, player: str | None, seats: list[Throws]) -> DiceLine:
    dice, throws, doubles = seats[0].dice, sum(seat.count for seat in seats), sum(seat.doubles for seat in seats)
    seen: Counter[tuple[int, int]] = Counter()
    speed: Counter[int] = Counter()
    for seat in seats:
        seen.update(seat.faces)
        speed.update(seat.speed_faces)
    faces = tuple(
        Faces(sides, tuple(seen[sides, face + 1] for face in range(sides)), throws * dice.count(sides) / sides)
        for sides in sorted(set(dice))
    )
    if speed:
        sides = len(FACES)
        faces += (Faces(sides, tuple(speed[face + 1] for face in range(sides)), speed.total() / sides, speed=True),)
    # The speed die is thrown far less, and must not keep the others from being tested.
    tested = [die for die in faces if not die.speed or die.expected >= _LEAST_EXPECTED_OF_A_FACE]
    statistic = sum((count - die.expected) ** 2 / die.expected for die in tested for count in die.counts if throws)
    freedom = sum(die.sides - 1 for die in tested)
    enough = all(die.expected >= _LEAST_EXPECTED_OF_A_FACE for die in tested)
    faces_p = chi_squared_tail(statistic, freedom) if enough else None
    chance = min(dice) / prod(dice) if len(dice) > 1 else 0.0
    doubles_p = binomial_both_tails(doubles, throws, chance) if throws * chance >= _LEAST_EXPECTED_DOUBLES else None
    return DiceLine(event, player, throws, faces, statistic, freedom, faces_p, doubles, throws * chance, doubles_p)
