"""The tournament service, as others see it."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import TypeVar

from sqlalchemy import Connection

from rentier.errors import InputError
from rentier.log import AUDITS, TOURNAMENTS, Log, Partition, partition_of
from rentier.records.dice import SECRET_BYTES
from rentier.records.keys import Keyring
from rentier.runtime.clock import Clock
from rentier.runtime.database import Database
from rentier.runtime.imported import first_record, require_sealed
from rentier.runtime.progress import Streams
from rentier.runtime.projector import Projector
from rentier.runtime.tenure import Tenure
from rentier.runtime.writer import Role, Writer
from rentier.tournament import queries
from rentier.tournament.application import accept
from rentier.tournament.desk import TournamentDesk
from rentier.tournament.projection import RESULTS
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.tournament_pb2 import TournamentRecord

_T = TypeVar("_T")


class TournamentService:
    def __init__(
        self, log: Log, database: Database, clock: Clock, keys: Keyring, random_bytes: Callable[[int], bytes]
    ) -> None:
        async def set_up(tenure: Tenure, live: dict[Partition, Streams]) -> TournamentDesk:
            return TournamentDesk(tenure, clock, keys, live[tenure.partition])

        self._log, self._random_bytes = log, random_bytes
        self._writer = Writer(
            log, Role(writes=TOURNAMENTS, reads_all_of=[AUDITS], remembers=[TOURNAMENTS], set_up=set_up)
        )
        self._projector = Projector(log, database, RESULTS)
        self.writers, self.projectors = [self._writer], [self._projector]

    async def open_tournament(self, request: api.OpenTournamentRequest) -> api.OpenTournamentResponse:
        application = accept(request, self._log.identity)
        id_ = application.tournament_id
        async with self._writer.founding(id_) as (desk, _):
            existed = await self._origin_of(id_) is not None
            if not existed:
                desk.open(application, application.secret or self._random_bytes(SECRET_BYTES))
        return api.OpenTournamentResponse(tournament_id=id_, existed=existed)

    async def get_tournament(self, request: api.GetTournamentRequest) -> api.GetTournamentResponse:
        return await self._ask(request.tournament_id, partial(queries.progress, request.tournament_id))

    async def list_standings(self, request: api.ListStandingsRequest) -> api.ListStandingsResponse:
        return await self._ask(request.tournament_id, partial(queries.standings, request))

    async def list_tables(self, request: api.ListTablesRequest) -> api.ListTablesResponse:
        return await self._ask(request.tournament_id, partial(queries.seating, request))

    async def import_tournament(self, request: api.ImportTournamentRequest) -> api.ImportTournamentResponse:
        id_, entries = request.tournament_id, list(request.entries)
        opening = first_record(TournamentRecord, TOURNAMENTS, id_, entries).opening
        require_sealed(id_, entries, opening.host_key)

        response = api.ImportTournamentResponse()

        async def exists() -> bool:
            origin = await self._origin_of(id_)
            if origin and origin.dice_commitment != opening.dice_commitment:
                raise InputError(f"Another tournament here has the id {id_}.")
            response.repeated = origin is not None and origin.fingerprint != sha256(entries[0]).digest()
            return origin is not None

        response.existed = await self._writer.import_stream(id_, entries, exists)
        return response

    async def _origin_of(self, tournament_id: str) -> queries.Origin | None:
        return await self._ask(tournament_id, partial(queries.origin, tournament_id))

    async def _ask(self, tournament_id: str, query: Callable[[Connection], _T]) -> _T:
        def unless_damaged(connection: Connection) -> _T:
            damage = self._projector.stopped_streams(connection).get(tournament_id)
            if damage and not queries.is_over(tournament_id, connection):
                raise damage
            return query(connection)

        return await self._projector.query(unless_damaged, partition_of(self._log, TOURNAMENTS, tournament_id))
