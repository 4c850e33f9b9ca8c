"""The archive service's RPCs: list games and lapses, and read a game's records from the log."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from rentier.archive.lapses import list_lapses
from rentier.archive.projection import ARCHIVE
from rentier.archive.tables import LISTING_ORDER, games, offset_ranges, seats
from rentier.errors import NotFoundError
from rentier.platform.log import GAMES, Log, partition_of
from rentier.platform.log.offset_ranges import batches_over
from rentier.platform.paging import page_of_rows
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.marks import unmarked
from rentier.platform.runtime.projector import Projector
from rentier.platform.runtime.reading import UnreadableRecordError
from rentier.records.ids import is_a_ladder
from rentier.v1.archive_service_pb2 import (
    GameSummary,
    ListGamesRequest,
    ListGamesResponse,
    ListLapsesRequest,
    ListLapsesResponse,
    ReadGameRequest,
    ReadGameResponse,
)
from rentier.v1.game_pb2 import TableRef

_ANSWER_BYTES = 1 << 20
_ANSWER_RANGES = 500
_OF_THE_GAME = offset_ranges.c.game_id == bindparam("game_id")
_FIRST_WANTED = select(func.max(offset_ranges.c.first_seq)).where(
    _OF_THE_GAME, offset_ranges.c.first_seq <= bindparam("from_seq")
)
_RANGES = (
    select(offset_ranges)
    .where(_OF_THE_GAME, offset_ranges.c.first_seq >= func.coalesce(_FIRST_WANTED.correlate(None).scalar_subquery(), 0))
    .order_by(offset_ranges.c.first_seq)
    .limit(_ANSWER_RANGES + 1)
)


class ArchiveService:
    writers = ()

    def __init__(self, log: Log, database: Database) -> None:
        self._log, self._projector = log, Projector(log, database, ARCHIVE)
        self.projectors = [self._projector]

    async def list_games(self, request: ListGamesRequest) -> ListGamesResponse:
        query = select(games)
        if is_a_ladder(request.tournament_id):  # its matches' ids go on with "_", and "`" is the next character
            query = query.where(games.c.tournament_id.between(f"{request.tournament_id}_", f"{request.tournament_id}`"))
        elif request.tournament_id:
            query = query.where(games.c.tournament_id == request.tournament_id)
        if request.player_id:
            query = query.where(
                games.c.game_id.in_(select(seats.c.game_id).where(seats.c.player_id == request.player_id))
            )
        if request.in_play_only:
            query = query.where(~games.c.finished)
        if request.public_only:
            query = query.where(~games.c.private)

        def page(connection: Connection) -> ListGamesResponse:
            rows, token = page_of_rows(connection, query, LISTING_ORDER, request)
            damaged = {} if token else {key: str(error) for key, error in self._damaged(connection).items()}
            return ListGamesResponse(games=map(_summary, rows), next_page_token=token, damaged=damaged)

        return await self._projector.query(page)

    async def list_lapses(self, request: ListLapsesRequest) -> ListLapsesResponse:
        return await self._projector.query(partial(list_lapses, request))

    async def read_game(self, request: ReadGameRequest) -> ReadGameResponse:
        """The bytes come from the log itself; the tables say only where to look."""
        partition = partition_of(self._log, GAMES, request.game_id)
        spans = await self._projector.query(partial(self._ranges_of, request), only=partition)
        response, size, seq = ReadGameResponse(more=len(spans) > _ANSWER_RANGES), 0, spans[0].first_seq
        spans = spans[:_ANSWER_RANGES]
        async for batch in batches_over(self._log, partition, [(span.start, span.stop) for span in spans]):
            for entry in unmarked(batch).entries:
                if entry.key != request.game_id:
                    continue
                if size >= _ANSWER_BYTES:
                    response.more = True
                    return response
                if seq >= request.from_seq:
                    response.entries.append(entry.value)
                    size += len(entry.value)
                seq += 1
        return response

    def _ranges_of(self, request: ReadGameRequest, connection: Connection) -> Sequence[Row[*tuple[Any, ...]]]:
        """The offset ranges that hold the wanted records, up to one more than an answer takes."""
        if damage := self._damaged(connection).get(request.game_id):
            raise damage
        from_seq = min(request.from_seq, 2**63 - 1)  # SQL's integers are signed
        spans = connection.execute(_RANGES, {"game_id": request.game_id, "from_seq": from_seq}).all()
        if not spans:
            raise NotFoundError(f"There is no game {request.game_id!r}; `rentier games` lists them.")
        return spans

    def _damaged(self, connection: Connection) -> dict[str, UnreadableRecordError]:
        """The games with an unreadable record. One after the seal does not count, as nothing depends on it."""
        stopped = self._projector.stopped_streams(connection)
        whole = select(games.c.game_id).where(games.c.game_id.in_(stopped), games.c.finished)
        for game_id in connection.scalars(whole) if stopped else ():
            del stopped[game_id]
        return stopped


def _summary(row: Row[*tuple[Any, ...]]) -> GameSummary:
    table = TableRef(
        tournament_id=row.tournament_id,
        round=row.round,
        table=row.table_number,
        attempt=row.attempt,
        dice_label=row.dice_label,
    )
    return GameSummary(
        game_id=row.game_id,
        table=table,
        players=row.players,
        finished=row.finished,
        winner="" if row.winning_seat is None else row.players[row.winning_seat],
        records=row.records,
        started_ms=row.started_ms,
    )
