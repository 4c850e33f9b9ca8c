"""The tournament service, as others see it."""

from collections.abc import Callable
from functools import partial

from rentier.log import AUDITS, TOURNAMENTS, Log, Partition
from rentier.records.dice import SECRET_BYTES
from rentier.records.keys import Keyring
from rentier.runtime.clock import Clock
from rentier.runtime.database import Database
from rentier.runtime.progress import Streams
from rentier.runtime.projector import Projector
from rentier.runtime.tenure import Tenure
from rentier.runtime.writer import Role, Writer
from rentier.tournament import queries
from rentier.tournament.application import accept
from rentier.tournament.desk import TournamentDesk
from rentier.tournament.projection import RESULTS
from rentier.v1 import tournament_service_pb2 as api


class TournamentService:
    def __init__(
        self, log: Log, database: Database, clock: Clock, keys: Keyring, random_bytes: Callable[[int], bytes]
    ) -> None:
        async def set_up(tenure: Tenure, live: dict[Partition, Streams]) -> TournamentDesk:
            return TournamentDesk(tenure, clock, keys, live[tenure.partition])

        self._random_bytes = random_bytes
        self._writer = Writer(
            log, Role(writes=TOURNAMENTS, reads_all_of=[AUDITS], remembers=[TOURNAMENTS], set_up=set_up)
        )
        self._projector = Projector(log, database, RESULTS)
        self.writers, self.projectors = [self._writer], [self._projector]

    async def open_tournament(self, request: api.OpenTournamentRequest) -> api.OpenTournamentResponse:
        application = accept(request)
        id_ = application.tournament_id
        # The desk comes first: what the projection lacks after that can only have been opened at this desk.
        desk = await self._writer.desk_for(id_)
        existed = await self._projector.query(partial(queries.exists, id_))
        if not existed:
            existed = not await desk.open(application, application.secret or self._random_bytes(SECRET_BYTES))
        return api.OpenTournamentResponse(tournament_id=id_, existed=existed)

    async def get_tournament(self, request: api.GetTournamentRequest) -> api.GetTournamentResponse:
        return await self._projector.query(partial(queries.progress, request.tournament_id))

    async def list_standings(self, request: api.ListStandingsRequest) -> api.ListStandingsResponse:
        return await self._projector.query(partial(queries.standings, request))

    async def list_tables(self, request: api.ListTablesRequest) -> api.ListTablesResponse:
        return await self._projector.query(partial(queries.seating, request))
