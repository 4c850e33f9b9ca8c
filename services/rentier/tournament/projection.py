"""The tournament service's tables: each tournament's records and progress, its entrants, and their ratings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Row,
    Table,
    bindparam,
    select,
)

from rentier.domain.pairing.ratings import DEFAULT_RATING
from rentier.domain.tournament.placings import is_rated
from rentier.platform.log import TOURNAMENTS, EntryBatch
from rentier.platform.runtime.columns import Text
from rentier.platform.runtime.projector import Projection
from rentier.platform.runtime.reading import decode
from rentier.records.ids import SINGLE, game_id_of, ladder_of
from rentier.text.words import fold
from rentier.tournament.ratings import RatingChange, current_ratings, history_key, rating_key
from rentier.v1.tournament_pb2 import Entered, Rating, TournamentRecord

_TABLES = MetaData()
_COUNTS = ("rounds", "entrants", "round", "tables_per_round", "round_games", "last_entry_round", "seats", "created_ms")
_FLAGS = ("private", "registering", "finished", "rated", "irregular", "is_a_match")
events = Table(
    "tournament_events",
    _TABLES,
    Column("tournament_id", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("name", "format", "game_id", "creator", "cancel_reason")),
    # The fingerprint is the hash of the first record.
    *(Column(name, LargeBinary, nullable=False) for name in ("fingerprint", "dice_commitment", "host_key")),
    *(Column(name, BigInteger, nullable=False) for name in _COUNTS),
    *(Column(name, Boolean, nullable=False) for name in _FLAGS),
    Index("tournament_events_in_order", "created_ms", "tournament_id"),
    Index("tournament_events_but_matches", "is_a_match", "created_ms", "tournament_id"),
    Index("tournament_events_by_creator", "finished", "creator"),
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
    *(Column(name, Text, nullable=False) for name in ("name", "folded_name", "history_key", "rating_key")),
    Column("number", Integer, nullable=False),
    *(Column(name, LargeBinary, nullable=False) for name in ("seat", "address_tag", "id_tag")),
    # The rating that they came with, the one that they left with, and when.
    *(Column(name, Double, nullable=False) for name in ("mu_before", "sigma_before")),
    *(Column(name, Double) for name in ("mu", "sigma")),
    Column("rated_ms", BigInteger),
    Index("tournament_entrants_in_order", "tournament_id", "number"),
    Index("tournament_entrants_by_name", "tournament_id", "folded_name"),
    Index("tournament_entrants_by_player", "player_id"),
    Index("tournament_entrants_by_history", "history_key"),
    Index("tournament_entrants_by_rating", "rating_key"),
)
# Each person's rating from all tournaments, and from the public ones alone, with their latest entry in those.
ratings = Table(
    "tournament_ratings",
    _TABLES,
    Column("rating_key", Text, primary_key=True),
    Column("public_only", Boolean, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("name", "tournament_id")),
    *(Column(name, Double, nullable=False) for name in ("mu", "sigma", "sort_key")),
    Index("tournament_ratings_in_order", "public_only", "sort_key", "rating_key"),
)
games = Table(
    "tournament_games",
    _TABLES,
    Column("game_id", Text, primary_key=True),
    Column("tournament_id", Text, nullable=False),
    *(Column(name, Integer, nullable=False) for name in ("round", "number")),
    Column("decided", Boolean, nullable=False),
    Index("tournament_games_decided", "tournament_id", "decided", "round"),
)

_DECIDE = games.update().where(games.c.game_id == bindparam("id")).values(decided=True)
_ONE_ENTRANT = entrants.c.tournament_id == bindparam("event"), entrants.c.player_id == bindparam("id")
# Two statements, since the rows that are sent together must set the same columns.
_RATE, _RETAG = entrants.update().where(*_ONE_ENTRANT), entrants.update().where(*_ONE_ENTRANT)
_KEYS_AT_ONCE = 500


class _Change:
    """What a run of one tournament's records does to the tables, gathered so that each statement runs once."""

    def __init__(self, connection: Connection, tournament_id: str) -> None:
        self._connection, self._id = connection, tournament_id
        stored = connection.execute(select(events).where(events.c.tournament_id == tournament_id)).first()
        self._is_new, self._event = stored is None, dict(stored._mapping) if stored else {}
        self._rows: defaultdict[Any, list[dict[str, Any]]] = defaultdict(list)
        self._rated: list[str] = []

    def take(self, record: TournamentRecord, entry: bytes) -> None:
        event, own = self._event, {"tournament_id": self._id}
        self._rows[records].append(own | {"seq": record.seq, "entry": entry})
        match record.WhichOneof("fact"):
            case "opening":
                event |= _new_event(record, entry)
            case "entered":
                self._rows[entrants].append(own | _new_entrant(record.entered, event["entrants"]))
                event["entrants"] += 1
            case "tags_updated":
                update = record.tags_updated
                tags = {"address_tag": update.address_tag, "id_tag": update.id_tag}
                self._rows[_RETAG].append({"event": self._id, "id": update.player_id} | tags)
            case "round_began":
                began = record.round_began
                event.update(round=began.round, tables_per_round=began.tables, round_games=began.games or began.tables)
                event["rounds"] = began.rounds or event["rounds"]
            case "table_seated":
                table = record.table_seated.table
                where = own | {"round": table.round, "number": table.table}
                if table.attempt > 1 and table.rotation <= 1:
                    self._flush()
                    self._connection.execute(games.delete().filter_by(**where))
                self._rows[games].append(where | {"game_id": record.table_seated.game_id, "decided": False})
            case "act" if record.act.HasField("replay"):
                event["irregular"] = True
            case "table_decided":
                decided = record.table_decided
                event["irregular"] |= bool(decided.ruled or decided.absent or decided.void_reason)
                self._rows[_DECIDE].append({"id": record.table_decided.game_id})
            case "act" if record.act.WhichOneof("kind") in ("open_registration", "close_registration"):
                event["registering"] = record.act.HasField("open_registration")
            case "placed" if record.placed.HasField("rating"):
                rating = {
                    "mu": record.placed.rating.mu,
                    "sigma": record.placed.rating.sigma,
                    "rated_ms": record.time_ms,
                }
                self._rows[_RATE].append({"event": self._id, "id": record.placed.player_id} | rating)
                self._rated.append(record.placed.player_id)
            case "closing":
                event.update(registering=False, cancel_reason=record.closing.cancel_reason)
            case None if record.seal:
                event["finished"] = True

    def store(self) -> None:
        self._flush()
        change = events.insert() if self._is_new else events.update().where(events.c.tournament_id == self._id)
        self._connection.execute(change.values(self._event))
        for start in range(0, len(self._rated), _KEYS_AT_ONCE):
            _update_ratings(self._connection, self._id, self._rated[start : start + _KEYS_AT_ONCE])

    def _flush(self) -> None:
        for target in (records, entrants, games, _DECIDE, _RETAG, _RATE):
            if rows := self._rows.pop(target, None):
                self._connection.execute(target.insert() if isinstance(target, Table) else target, rows)


def _update_ratings(connection: Connection, tournament_id: str, player_ids: Sequence[str]) -> None:
    """From all of each person's entries, since tournaments reach the tables in no order."""
    theirs = entrants.c.tournament_id == tournament_id, entrants.c.player_id.in_(player_ids)
    keys = connection.scalars(select(entrants.c.rating_key).where(*theirs)).all()
    oldest_first = (
        select(entrants, events.c.private)
        .join(events, events.c.tournament_id == entrants.c.tournament_id)
        .where(entrants.c.rating_key.in_(keys), entrants.c.rated_ms.is_not(None))
        .order_by(entrants.c.rated_ms, entrants.c.tournament_id)
    )
    rows = connection.execute(oldest_first).all()
    public = [row for row in rows if not row.private]
    connection.execute(ratings.delete().where(ratings.c.rating_key.in_(keys)))
    if new := [*_ratings_from(rows, public_only=False), *_ratings_from(public, public_only=True)]:
        connection.execute(ratings.insert(), new)


def _ratings_from(rows: Sequence[Row[*tuple[Any, ...]]], *, public_only: bool) -> Iterator[dict[str, Any]]:
    latest = {row.rating_key: row for row in rows}
    for key, now in current_ratings((row.rating_key, change_in(row)) for row in rows).items():
        entry = {"rating_key": key, "name": latest[key].name, "tournament_id": latest[key].tournament_id}
        yield entry | {"public_only": public_only, "mu": now.mu, "sigma": now.sigma, "sort_key": 3 * now.sigma - now.mu}


def change_in(entrant: Row[*tuple[Any, ...]]) -> RatingChange:
    before = Rating(mu=entrant.mu_before, sigma=entrant.sigma_before)
    return RatingChange(before, Rating(mu=entrant.mu, sigma=entrant.sigma))


def _new_entrant(entered: Entered, number: int) -> dict[str, Any]:
    seat = entered.entrant
    return {
        "player_id": seat.player_id,
        "name": seat.name,
        "folded_name": fold(seat.name),
        "history_key": history_key(seat),
        "rating_key": rating_key(entered),
        "mu_before": entered.rating.mu if entered.HasField("rating") else DEFAULT_RATING[0],
        "sigma_before": entered.rating.sigma or DEFAULT_RATING[1],
        "number": number,
        "seat": seat.SerializeToString(),
        "address_tag": entered.address_tag,
        "id_tag": entered.id_tag,
    }


def _new_event(first: TournamentRecord, entry: bytes) -> dict[str, Any]:
    opening, terms = first.opening, first.opening.terms
    return dict.fromkeys(_COUNTS, 0) | {
        **{key: getattr(terms, key) for key in ("name", "rounds", "format", "private")},
        "tournament_id": first.tournament_id,
        "game_id": game_id_of(first.tournament_id) if terms.format == SINGLE else "",
        "fingerprint": sha256(entry).digest(),
        "dice_commitment": opening.dice_commitment,
        "host_key": opening.host_key,
        "registering": opening.HasField("admission") and not opening.admission.closed,
        "last_entry_round": terms.regulations.last_entry_round or 1,
        "seats": opening.admission.seats,
        "creator": opening.admission.creator,
        "created_ms": first.time_ms,
        "cancel_reason": "",
        "finished": False,
        "irregular": False,
        "is_a_match": bool(ladder_of(first.tournament_id)),
        "rated": is_rated(opening),
    }


def _apply(connection: Connection, batch: EntryBatch) -> None:
    by_key = attrgetter("key")
    for tournament_id, entries in groupby(sorted(batch.entries, key=by_key), by_key):
        change = _Change(connection, tournament_id)
        for entry in entries:
            change.take(decode(TournamentRecord, batch.partition, entry), entry.value)
        change.store()


RESULTS = Projection(name="tournament", version=9, reads=[TOURNAMENTS], tables=_TABLES, apply=_apply)
