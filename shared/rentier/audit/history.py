"""Reduces a log to the hashes that it takes to compare it with another of the same id."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256

from rentier.records.chain import is_seal, is_unsigned_end, parse_or_empty
from rentier.records.restores import backup_time_of
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.tournament_pb2 import TournamentRecord


@dataclass(frozen=True, kw_only=True)
class History:
    """It takes the chain and the seal on trust."""

    id: str
    tournament_id: str
    host_key: bytes
    sealed: bool
    seeded: bool
    terms_hash: bytes  # of the tournament's first record
    hashes: tuple[bytes, ...]  # of each record
    # Only if it is seeded: hashes of what happened, without what differs between two runs of one seed.
    play: frozenset[bytes]
    restores: frozenset[int]  # the records that say that it was restored from a backup
    seated: frozenset[str] | None = None  # a tournament's games; None for a game


def of_a_game(entries: Sequence[bytes]) -> History:
    stored, sealed = _without_the_end(entries)
    first = parse_or_empty(GameRecord, entries[0])
    opening = first.opening
    return History(
        id=first.game_id,
        tournament_id=opening.table.tournament_id,
        host_key=opening.host_key,
        sealed=sealed,
        seeded=opening.seeded,
        terms_hash=opening.table.terms_hash,
        hashes=tuple(_hashes(stored)),
        play=frozenset(_play_of_a_game(stored) if opening.seeded else ()),
        restores=frozenset(seq for seq, entry in enumerate(stored) if _shows_a_restore(entry)),
    )


def of_a_tournament(entries: Sequence[bytes]) -> History:
    stored, sealed = _without_the_end(entries)
    first = parse_or_empty(TournamentRecord, entries[0])
    seated, restores = set(), set()
    for seq, record in enumerate(parse_or_empty(TournamentRecord, entry) for entry in stored):
        if record.HasField("table_seated"):
            seated.add(record.table_seated.game_id)
        elif record.HasField("restored"):
            restores.add(seq)
    return History(
        id=first.tournament_id,
        tournament_id=first.tournament_id,
        host_key=first.opening.host_key,
        sealed=sealed,
        seeded=first.opening.seeded,
        terms_hash=sha256(entries[0]).digest(),
        hashes=tuple(_hashes(stored)),
        play=frozenset(_hashes(_play_of_a_tournament(stored)) if first.opening.seeded else ()),
        restores=frozenset(restores),
        seated=frozenset(seated),
    )


def of_a_ladder(entries: Sequence[bytes]) -> History:
    stored, sealed = _without_the_end(entries)
    opened = parse_or_empty(LadderRecord, entries[0])
    return History(
        id=opened.ladder_id,
        tournament_id=opened.ladder_id,
        host_key=opened.opening.host_key,
        sealed=sealed,
        seeded=False,
        terms_hash=sha256(entries[0]).digest(),
        hashes=tuple(_hashes(stored)),
        play=frozenset(),
        restores=frozenset(),
        seated=frozenset(),
    )


def _shows_a_restore(entry: bytes) -> bool:
    record = parse_or_empty(GameRecord, entry)
    return record.opening.table.after_restore or backup_time_of(record) is not None


def _without_the_end(entries: Sequence[bytes]) -> tuple[Sequence[bytes], bool]:
    if entries[1:] and is_seal(entries[-1]):
        return entries[:-1], not is_unsigned_end(entries[-1])
    return entries, False


def _hashes(entries: Iterable[bytes]) -> Iterator[bytes]:
    return (sha256(entry).digest() for entry in entries)


def _play_of_a_game(entries: Iterable[bytes]) -> Iterator[bytes]:
    """Each hash covers all before it, so the order counts."""
    so_far = sha256()
    for entry in entries:
        record = parse_or_empty(GameRecord, entry)
        kept = GameRecord(events=record.events)
        for part in ("opening", "closing"):
            if record.HasField(part):
                getattr(kept, part).CopyFrom(getattr(record, part))
        if record.opening.HasField("table"):
            kept.opening.table.terms_hash, kept.opening.table.after_restore = b"", False
        if encoded := kept.SerializeToString(deterministic=True):
            so_far.update(encoded)
            yield so_far.digest()


def _play_of_a_tournament(entries: Iterable[bytes]) -> Iterator[bytes]:
    """Which game ends first, and so which table has to wait, is a matter of timing. Ratings come from other events."""
    for entry in entries:
        record = parse_or_empty(TournamentRecord, entry)
        match record.WhichOneof("fact"):
            case "table_drawn" | "restored":
                continue
            case "table_seated":
                record.table_seated.table.terms_hash, record.table_seated.table.after_restore = b"", False
            case "table_decided":
                record.table_decided.ClearField("final_hash")
            case "entered" | "placed" as kind:
                getattr(record, kind).ClearField("rating")
            case "act":
                record.act.by = record.act.request_id = ""
        record.seq, record.previous_hash, record.time_ms = 0, b"", 0
        yield record.SerializeToString(deterministic=True)
