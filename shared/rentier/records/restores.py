"""The records by which an unfinished log says that it was restored from a backup, and the dice that they renew.

Players have seen the lost throws, and the old secrets are public if the game had ended. So the dice need new secrets.
"""

from hashlib import sha256

from rentier.records.chain import Chain
from rentier.records.dice import commitment_to
from rentier.records.keys import HostKey
from rentier.rules.commands import HOST
from rentier.v1.game_pb2 import REMARK_KIND_RESTORED, GameRecord, Remark
from rentier.v1.tournament_pb2 import Restored, TournamentRecord


def renewed_secret(key: HostKey, tournament_id: str, restored_ms: int) -> bytes:
    """What stands in for a tournament's secret after a restore."""
    return key.derive(f"restore/{tournament_id}/{restored_ms}")


def restored_game(last_entry: bytes, backup_ms: int, now_ms: int, new_secret: bytes | None) -> bytes:
    """It repeats the last record's time and clocks. The game service logs the outage when it resumes the game."""
    last = GameRecord.FromString(last_entry)
    remark = Remark(
        kind=REMARK_KIND_RESTORED,
        seat=HOST,
        time_ms=now_ms,
        span_ms=max(0, now_ms - backup_ms),
        dice_commitment=new_secret and commitment_to(new_secret),
    )
    record = GameRecord(
        time_ms=last.time_ms,
        seat=HOST,
        waiting=last.waiting,
        clocks_ms=last.clocks_ms,
        ahead_ms=last.ahead_ms,
        remarks=[remark],
    )
    return _chain_after(last.game_id, last.seq, last_entry).link(record.SerializeToString())


def restored_tournament(last_entry: bytes, backup_ms: int, now_ms: int, new_secret: bytes | None) -> bytes:
    last = TournamentRecord.FromString(last_entry)
    restored = Restored(backup_ms=backup_ms, dice_commitment=new_secret and commitment_to(new_secret))
    record = TournamentRecord(time_ms=now_ms, restored=restored)
    return _chain_after(last.tournament_id, last.seq, last_entry).link(record.SerializeToString())


def restore_in(record: GameRecord) -> Remark | None:
    return next((each for each in record.remarks if each.kind == REMARK_KIND_RESTORED), None)


def renewal_in(record: GameRecord) -> Remark | None:
    """The remark of a restore that renews the dice."""
    remark = restore_in(record) if record.remarks else None
    return remark if remark and remark.dice_commitment else None


def backup_time_of(record: GameRecord) -> int | None:
    """When the backup was taken, if the record says that the game was restored from one."""
    return remark.time_ms - remark.span_ms if (remark := restore_in(record)) else None


def _chain_after(stream: str, seq: int, entry: bytes) -> Chain:
    chain = Chain(stream)
    chain.seq, chain.head = seq + 1, sha256(entry).digest()
    return chain
