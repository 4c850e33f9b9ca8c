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
from rentier.runtime.columns import Text
from rentier.runtime.projector import Projection
from rentier.runtime.reading import decode
from rentier.v1.tournament_pb2 import Entered, Placed, TableDecided, TableSeated, TournamentOpening, TournamentRecord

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
)
entrants = Table(
    "tournament_entrants",
    _TABLES,
    Column("tournament_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("bot", Text, nullable=False),
    Column("rank", Integer),
    *(Column(figure, BigInteger) for figure in ("points", "wins", "opposition", "worth")),
    Index("tournament_entrants_by_rank", "tournament_id", "rank"),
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
    for entry in page.entries:
        record, id_ = decode(TournamentRecord, page.partition, entry), entry.key
        match record.WhichOneof("fact"):
            case "opening":
                _open(connection, id_, record.opening, sha256(entry.value).digest())
            case "entered":
                _enter(connection, id_, record.entered)
            case "round_began":
                _update(connection, id_, round=record.round_began.round, tables_per_round=record.round_began.tables)
            case "table_seated":
                _seat(connection, id_, record.table_seated)
            case "table_decided":
                _decide(connection, id_, record.table_decided)
            case "placed":
                _place(connection, id_, record.placed)
        if record.seal:
            _update(connection, id_, finished=True)


def _update(connection: Connection, tournament_id: str, **values: Any) -> None:
    connection.execute(events.update().where(events.c.tournament_id == tournament_id).values(values))


def _open(connection: Connection, tournament_id: str, opening: TournamentOpening, fingerprint: bytes) -> None:
    row = {"tournament_id": tournament_id, "name": opening.terms.name, "rounds": opening.terms.rounds}
    origin = {"fingerprint": fingerprint, "dice_commitment": opening.dice_commitment, "host_key": opening.host_key}
    connection.execute(events.insert(), row | origin)


def _enter(connection: Connection, tournament_id: str, entered: Entered) -> None:
    seat = entered.entrant
    row = {"tournament_id": tournament_id, "player_id": seat.player_id, "name": seat.name, "bot": seat.bot}
    connection.execute(entrants.insert(), row)
    _update(connection, tournament_id, entrants=events.c.entrants + 1)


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


RESULTS = Projection(name="tournament", version=1, reads=[TOURNAMENTS], tables=_TABLES, apply=_apply)
