"""Each tournament's progress, entrants, tables and final standings."""

from hashlib import sha256
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    select,
)

from rentier.log import TOURNAMENTS, Page
from rentier.pairing import default_rounds
from rentier.records.ids import SINGLE, game_id_of
from rentier.runtime.columns import Text
from rentier.runtime.projector import Projection
from rentier.runtime.reading import decode
from rentier.story import fold
from rentier.v1.tournament_pb2 import Entered, Placed, RoundBegan, TableDecided, TableSeated, TournamentRecord

_TABLES = MetaData()
events = Table(
    "tournament_events",
    _TABLES,
    Column("tournament_id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    *(Column(name, LargeBinary, nullable=False) for name in ("fingerprint", "dice_commitment", "host_key")),
    Column("rounds", Integer, nullable=False),
    Column("entrants", Integer, nullable=False, default=0),
    Column("round", Integer, nullable=False, default=0),
    Column("tables_per_round", Integer, nullable=False, default=0),
    Column("tables_decided", Integer, nullable=False, default=0),
    Column("finished", Boolean, nullable=False, default=False),
    *(Column(name, Text, nullable=False, default="") for name in ("format", "game_id", "creator", "cancel_reason")),
    *(Column(name, Boolean, nullable=False) for name in ("private", "open")),
    *(Column(name, BigInteger, nullable=False) for name in ("seats", "created_ms")),
    Index("tournament_events_in_order", "created_ms", "tournament_id"),
    Index("tournament_events_by_creator", "creator", "finished"),
)
records = Table(
    "tournament_records",
    _TABLES,
    Column("tournament_id", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("entry", LargeBinary, nullable=False),
)
entrants = Table(
    "tournament_entrants",
    _TABLES,
    Column("tournament_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("bot", Text, nullable=False),
    Column("folded_name", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("seat", LargeBinary, nullable=False),
    Column("rank", Integer),
    *(Column(figure, BigInteger) for figure in ("points", "wins", "opposition", "worth")),
    Index("tournament_entrants_by_rank", "tournament_id", "rank"),
    Index("tournament_entrants_by_name", "tournament_id", "folded_name"),
    Index("tournament_entrants_by_player", "player_id"),
)
tables = Table(
    "tournament_tables",
    _TABLES,
    Column("game_id", Text, primary_key=True),
    Column("tournament_id", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    Column("seats", JSON, nullable=False),  # pairs of id and name
    Column("ranking", JSON, nullable=False, default=[]),  # names
    Column("void_reason", Text, nullable=False, default=""),
    Index("tournament_tables_in_order", "tournament_id", "round", "number"),
)


def _apply(connection: Connection, page: Page) -> None:
    stored = []
    for entry in page.entries:
        record, id_ = decode(TournamentRecord, page.partition, entry), entry.key
        stored.append({"tournament_id": id_, "seq": record.seq, "entry": entry.value})
        match record.WhichOneof("fact"):
            case "opening":
                _open(connection, record, sha256(entry.value).digest())
            case "entered":
                _enter(connection, id_, record.entered, record.seq - 1)
            case "round_began":
                _begin_round(connection, id_, record.round_began)
            case "table_seated":
                _seat(connection, id_, record.table_seated)
            case "table_decided":
                _decide(connection, id_, record.table_decided)
            case "placed":
                _place(connection, id_, record.placed)
            case "closing":
                _update(connection, id_, open=False, cancel_reason=record.closing.cancel_reason)
        if record.seal:
            _update(connection, id_, finished=True)
    if stored:
        connection.execute(records.insert(), stored)


def _update(connection: Connection, tournament_id: str, **values: Any) -> None:
    connection.execute(events.update().where(events.c.tournament_id == tournament_id).values(values))


def _open(connection: Connection, first: TournamentRecord, fingerprint: bytes) -> None:
    opening, terms = first.opening, first.opening.terms
    row = {
        **{key: getattr(terms, key) for key in ("name", "rounds", "format", "private")},
        "tournament_id": first.tournament_id,
        "game_id": game_id_of(first.tournament_id) if terms.format == SINGLE else "",
        "fingerprint": fingerprint,
        "dice_commitment": opening.dice_commitment,
        "host_key": opening.host_key,
        "open": opening.HasField("admission"),
        "seats": opening.admission.seats,
        "creator": opening.admission.creator,
        "created_ms": first.time_ms,
    }
    connection.execute(events.insert(), row)


def _enter(connection: Connection, tournament_id: str, entered: Entered, number: int) -> None:
    seat = entered.entrant
    row = {"tournament_id": tournament_id, "player_id": seat.player_id, "name": seat.name, "bot": seat.bot}
    more = {"folded_name": fold(seat.name), "number": number, "seat": seat.SerializeToString()}
    connection.execute(entrants.insert(), row | more)
    _update(connection, tournament_id, entrants=events.c.entrants + 1)


def _begin_round(connection: Connection, tournament_id: str, began: RoundBegan) -> None:
    event = connection.execute(select(events).where(events.c.tournament_id == tournament_id)).one()
    rounds = event.rounds or default_rounds(event.entrants)
    _update(connection, tournament_id, round=began.round, tables_per_round=began.tables, rounds=rounds, open=False)


def _seat(connection: Connection, tournament_id: str, seated: TableSeated) -> None:
    place = {"tournament_id": tournament_id, "round": seated.table.round, "number": seated.table.table}
    seats = [(seat.player_id, seat.name) for seat in seated.seats]
    connection.execute(tables.insert(), place | {"game_id": seated.game_id, "seats": seats})


def _decide(connection: Connection, tournament_id: str, decided: TableDecided) -> None:
    this_table = tables.c.game_id == decided.game_id
    names = dict(connection.execute(select(tables.c.seats).where(this_table)).scalar_one())
    ranking = [names[player_id] for player_id in decided.ranking]
    connection.execute(tables.update().where(this_table).values(ranking=ranking, void_reason=decided.void_reason))
    _update(connection, tournament_id, tables_decided=events.c.tables_decided + 1)


def _place(connection: Connection, tournament_id: str, placed: Placed) -> None:
    who = (entrants.c.tournament_id == tournament_id) & (entrants.c.player_id == placed.player_id)
    figures = {key: getattr(placed, key) for key in ("rank", "points", "wins", "opposition", "worth")}
    connection.execute(entrants.update().where(who).values(figures))


RESULTS = Projection(name="tournament", version=2, reads=[TOURNAMENTS], tables=_TABLES, apply=_apply)
