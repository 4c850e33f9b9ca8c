"""The archive service, as others see it."""

from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, select

from rentier.archive.projection import CATALOGUE, LISTING_ORDER, games, stretches
from rentier.errors import NotFoundError
from rentier.log import GAMES, Log, partition_of
from rentier.log.stretches import pages_over
from rentier.runtime.database import Database
from rentier.runtime.paging import page_of_rows
from rentier.runtime.projector import Projector
from rentier.v1.archive_service_pb2 import (
    GameSummary,
    ListGamesRequest,
    ListGamesResponse,
    ReadGameRequest,
    ReadGameResponse,
)
from rentier.v1.game_pb2 import TableRef

_ANSWER_BYTES = 1 << 20


class ArchiveService:
    writers = ()

    def __init__(self, log: Log, database: Database) -> None:
        self._log, self._projector = log, Projector(log, database, CATALOGUE)
        self.projectors = [self._projector]

    async def list_games(self, request: ListGamesRequest) -> ListGamesResponse:
        query = select(games)
        if request.tournament_id:
            query = query.where(games.c.tournament_id == request.tournament_id)
        rows, token = await self._projector.query(lambda db: page_of_rows(db, query, LISTING_ORDER, request))
        return ListGamesResponse(games=map(_summary, rows), next_page_token=token)

    async def read_game(self, request: ReadGameRequest) -> ReadGameResponse:
        """The bytes come from the log itself; the tables say only where to look."""
        partition = partition_of(self._log, GAMES, request.game_id)
        seq, spans = await self._projector.query(partial(_whereabouts, request), only=partition)
        response, size = ReadGameResponse(), 0
        async for page in pages_over(self._log, partition, spans):
            for entry in page.entries:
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


def _whereabouts(request: ReadGameRequest, connection: Connection) -> tuple[int, list[tuple[int, int]]]:
    """The stretches that hold the wanted records, and the number of the first record in them."""
    rows = connection.execute(
        select(stretches).where(stretches.c.game_id == request.game_id).order_by(stretches.c.last_seq)
    ).all()
    if not rows:
        raise NotFoundError(f"There is no game {request.game_id!r}; `rentier games` lists them.")
    wanted = [row for row in rows if row.last_seq >= request.from_seq]
    return wanted[0].last_seq + 1 - wanted[0].entries if wanted else 0, [(row.start, row.stop) for row in wanted]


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
