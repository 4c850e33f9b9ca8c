"""Counts the throws of one game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from rentier.records.chain import Fault
from rentier.records.ids import contest_of
from rentier.records.replay import read_records
from rentier.rules.mechanics.speed_die import FACES
from rentier.v1.events_pb2 import PURPOSE_FOUNDATION, PURPOSE_SPEED, PURPOSE_UNIT


@dataclass(frozen=True, slots=True)
class Throws:
    """One seat's. `faces` counts by the size of the die and the face. Seats with one `stream` threw the same dice.

    The speed die is no part of `count`, `doubles` or `faces`. `speed_faces` counts it by its face.
    """

    game: str
    event: str
    name: str
    stream: bytes
    dice: tuple[int, ...]
    count: int
    doubles: int
    faces: Counter[tuple[int, int]]
    speed_faces: Counter[int] = field(default_factory=Counter)


def throws_of(entries: Sequence[bytes]) -> list[Throws]:
    """Every throw counts, but the building unit's and the foundation's. Raises a `Fault` if the log is damaged."""
    records, _ = read_records(entries)
    game, opening = records[0].game_id, records[0].opening
    dice = tuple(opening.edition.dice)
    seen: list[Counter[tuple[int, ...]]] = [Counter() for _ in opening.seats]
    speed: list[Counter[int]] = [Counter() for _ in opening.seats]
    for record in records:
        for thrown in (event.thrown for event in record.events if event.HasField("thrown")):
            if thrown.purpose in (PURPOSE_UNIT, PURPOSE_FOUNDATION):
                continue
            shown, is_speed = tuple(thrown.dice), thrown.purpose == PURPOSE_SPEED and opening.options.speed_die
            sizes = (len(FACES),) if is_speed else dice
            fits = len(shown) == len(sizes) and all(1 <= face <= size for face, size in zip(shown, sizes, strict=True))
            if not fits or not 0 <= thrown.seat < len(seen):
                raise Fault(record.seq, "it holds a throw that this table cannot have made")
            if is_speed:
                speed[thrown.seat][shown[0]] += 1
            else:
                seen[thrown.seat][shown] += 1
    # These fix a game's streams, and are known before its secret is.
    source = opening.dice_commitment, [seat.nonce for seat in sorted(opening.seats, key=lambda seat: seat.player_id)]
    counted = []
    for number, (seat, throws) in enumerate(zip(opening.seats, seen, strict=True)):
        faces = Counter(die for shown in throws.elements() for die in zip(dice, shown, strict=True))
        doubles = sum(times for shown, times in throws.items() if len(shown) > 1 and len(set(shown)) == 1)
        stream = sha256(repr((source, number)).encode()).digest()
        counts = throws.total(), doubles, faces, speed[number]
        counted.append(Throws(game, contest_of(game), seat.name, stream, dice, *counts))
    return counted
