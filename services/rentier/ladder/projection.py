"""The tables of ladders' public logs: their records, a recent snapshot of each state, and two indexes."""

from hashlib import sha256
from itertools import groupby
from operator import attrgetter

from sqlalchemy import BigInteger, Boolean, Column, Connection, Index, LargeBinary, MetaData, Table, func, select

from rentier.domain.ladder.state import LadderState
from rentier.platform.log import LADDER_PARTITION_KEY, LADDERS, EntryBatch
from rentier.platform.runtime.columns import Text
from rentier.platform.runtime.projector import Projection
from rentier.platform.runtime.reading import decode
from rentier.v1.ladder_log_pb2 import MATCH_KIND_TRIAL, LadderRecord, Match
from rentier.v1.ladder_service_pb2 import LadderSnapshot

EVERYBODY = ""
"""In place of an entrant, it has a row for every match."""
# Whoever loads a ladder replays at most about this many records after its snapshot.
_SNAPSHOT_RECORDS = 200
_AT_THE_START = {"finished": False, "in_final": False, "snapshot_length": 1}

_TABLES = MetaData()
ladders = Table(
    "ladder_ladders",
    _TABLES,
    Column("ladder_id", Text, primary_key=True),
    Column("created_ms", BigInteger, nullable=False),
    *(Column(name, Boolean, nullable=False) for name in ("private", "finished", "in_final")),
    Column("snapshot_length", BigInteger, nullable=False),
)
snapshots = Table(
    "ladder_snapshots",
    _TABLES,
    Column("ladder_id", Text, primary_key=True),
    Column("snapshot", LargeBinary, nullable=False),
)
records = Table(
    "ladder_records",
    _TABLES,
    Column("ladder_id", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("entry", LargeBinary, nullable=False),
)
_authors = Table(
    "ladder_authors",
    _TABLES,
    Column("ladder_id", Text, primary_key=True),
    Column("version", BigInteger, primary_key=True),
    Column("player_id", Text, nullable=False),
)
_in_play = Table(
    "ladder_in_play",
    _TABLES,
    Column("ladder_id", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("drawn", LargeBinary, nullable=False),
)
# The matches that have counted, once for each of their entrants. `seq` is the record of the result.
played = Table(
    "ladder_played",
    _TABLES,
    Column("ladder_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("failed", Boolean, nullable=False),
    Column("drawn", LargeBinary, nullable=False),
    Index("ladder_played_failures", "ladder_id", "player_id", "failed", "seq"),
)
# The records of ratings before the final, numbered from 0.
ratings = Table(
    "ladder_ratings",
    _TABLES,
    Column("ladder_id", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("seq", BigInteger, nullable=False),
)


def entries_from(ladder_id: str, seq: int, connection: Connection, most: int | None = None) -> list[bytes]:
    wanted = records.c.ladder_id == ladder_id, records.c.seq >= min(seq, 2**62)
    return list(connection.scalars(select(records.c.entry).where(*wanted).order_by(records.c.seq).limit(most)))


def load(ladder_id: str, connection: Connection) -> tuple[LadderState, bytes] | None:
    """Its state, and the hash of its last entry."""
    if (stored := connection.scalar(select(snapshots.c.snapshot).filter_by(ladder_id=ladder_id))) is None:
        return None
    snapshot = LadderSnapshot.FromString(stored)
    state, tail = LadderState(snapshot), entries_from(ladder_id, snapshot.length, connection)
    for entry in tail:
        state.apply(LadderRecord.FromString(entry))
    return state, sha256(tail[-1]).digest() if tail else snapshot.head


def rating_count(ladder_id: str, connection: Connection) -> int:
    last = connection.scalar(select(func.max(ratings.c.number)).where(ratings.c.ladder_id == ladder_id))
    return 0 if last is None else last + 1


def _apply(connection: Connection, batch: EntryBatch) -> None:
    by_key = attrgetter("key")
    for ladder_id, group in groupby(sorted(batch.entries, key=by_key), by_key):
        read = [(decode(LadderRecord, batch.partition, entry), entry.value) for entry in group]
        rows = [{"ladder_id": ladder_id, "seq": record.seq, "entry": entry} for record, entry in read]
        connection.execute(records.insert(), rows)
        for record, entry in read:
            _index(connection, record, entry)
        _renew_snapshot(connection, read[-1][0])


def _index(connection: Connection, record: LadderRecord, entry: bytes) -> None:
    own = {"ladder_id": record.ladder_id}
    match record.WhichOneof("fact"):
        case "opening":
            facts = {"created_ms": record.time_ms, "private": record.opening.terms.private}
            connection.execute(ladders.insert(), own | facts | _AT_THE_START)
            snapshot = _encoded(LadderState.opened(record), sha256(entry).digest())
            connection.execute(snapshots.insert(), own | {"snapshot": snapshot})
        case "submitted":
            author = {"version": record.submitted.version, "player_id": record.submitted.player_id}
            connection.execute(_authors.insert(), own | author)
        case "match_drawn":
            drawn = {"number": record.match_drawn.number, "drawn": record.match_drawn.SerializeToString()}
            connection.execute(_in_play.insert(), own | drawn)
        case "match_ended":
            _index_result(connection, record)
        case "rated" if not connection.scalar(select(ladders.c.in_final).filter_by(**own)):
            place = {"number": rating_count(record.ladder_id, connection), "seq": record.seq}
            connection.execute(ratings.insert(), own | place)
        case "final_began":
            connection.execute(ladders.update().filter_by(**own).values(in_final=True))
        case "closing":
            connection.execute(ladders.update().filter_by(**own).values(finished=True))


def _index_result(connection: Connection, record: LadderRecord) -> None:
    own, ended = {"ladder_id": record.ladder_id}, record.match_ended
    taken = _in_play.delete().filter_by(**own, number=ended.number).returning(_in_play.c.drawn)
    match = Match.FromString(drawn := connection.execute(taken).scalar_one())
    if ended.void_reason or match.kind == MATCH_KIND_TRIAL:
        return
    authors = select(_authors).filter_by(**own).where(_authors.c.version.in_(list(match.versions)))
    at_fault = {failure.version for failure in ended.failures}
    failed = {row.player_id: row.version in at_fault for row in connection.execute(authors)}
    rows = [
        own | {"player_id": player_id, "seq": record.seq, "failed": has_failed, "drawn": drawn}
        for player_id, has_failed in (failed | {EVERYBODY: bool(at_fault)}).items()
    ]
    connection.execute(played.insert(), rows)


def _renew_snapshot(connection: Connection, last: LadderRecord) -> None:
    own = {"ladder_id": last.ladder_id}
    length = connection.execute(select(ladders.c.snapshot_length).filter_by(**own)).scalar_one()
    if last.seq - length >= _SNAPSHOT_RECORDS and (loaded := load(last.ladder_id, connection)):
        connection.execute(snapshots.update().filter_by(**own).values(snapshot=_encoded(*loaded)))
        connection.execute(ladders.update().filter_by(**own).values(snapshot_length=last.seq + 1))


def _encoded(state: LadderState, head: bytes) -> bytes:
    snapshot = state.snapshot()
    snapshot.head = head
    return snapshot.SerializeToString()


LOGS = Projection(
    name="ladder", version=1, reads=[LADDERS], only_partition_of=LADDER_PARTITION_KEY, tables=_TABLES, apply=_apply
)
