"""The records by which an unfinished log says that it was restored from a backup."""

from hashlib import sha256

from rentier.records.chain import Chain
from rentier.rules.commands import HOST
from rentier.v1.game_pb2 import REMARK_KIND_RESTORED, GameRecord, Remark
from rentier.v1.tournament_pb2 import Restored, TournamentRecord


def restored_game(last_entry: bytes, backup_ms: int, now_ms: int) -> bytes:
    """It repeats the last record's time and clocks. The game service logs the outage when it resumes the game."""
    last = GameRecord.FromString(last_entry)
    record = GameRecord(
        time_ms=last.time_ms,
        seat=HOST,
        waiting=last.waiting,
        clocks_ms=last.clocks_ms,
        ahead_ms=last.ahead_ms,
        remarks=[Remark(kind=REMARK_KIND_RESTORED, seat=HOST, time_ms=now_ms, span_ms=max(0, now_ms - backup_ms))],
    )
    return _chain_after(last.game_id, last.seq, last_entry).link(record.SerializeToString())


def restored_tournament(last_entry: bytes, backup_ms: int, now_ms: int) -> bytes:
    last = TournamentRecord.FromString(last_entry)
    record = TournamentRecord(time_ms=now_ms, restored=Restored(backup_ms=backup_ms))
    return _chain_after(last.tournament_id, last.seq, last_entry).link(record.SerializeToString())


def backup_time_of(record: GameRecord) -> int | None:
    """When the backup was taken, if the record says that the game was restored from one."""
    return next((each.time_ms - each.span_ms for each in record.remarks if each.kind == REMARK_KIND_RESTORED), None)


def _chain_after(stream: str, seq: int, entry: bytes) -> Chain:
    chain = Chain(stream)
    chain.seq, chain.head = seq + 1, sha256(entry).digest()
    return chain
