"""The bank service, as others see it."""

from functools import partial

from rentier.bank.desk import BankDesk
from rentier.bank.projection import CERTIFICATES, refusal_of
from rentier.bank.statement import draw_up
from rentier.log import AUDITS, GAMES, Log, Partition
from rentier.runtime.clock import Clock
from rentier.runtime.database import Database
from rentier.runtime.game_source import GameSource, records_of
from rentier.runtime.progress import Streams
from rentier.runtime.projector import Projector
from rentier.runtime.tenure import Tenure
from rentier.runtime.writer import Role, Writer
from rentier.v1.bank_service_pb2 import GetStatementRequest, GetStatementResponse


class BankService:
    def __init__(self, log: Log, database: Database, clock: Clock, archive: GameSource) -> None:
        async def set_up(tenure: Tenure, live: dict[Partition, Streams]) -> BankDesk:
            return BankDesk(tenure, clock, live)

        self._archive, self._projector = archive, Projector(log, database, CERTIFICATES)
        self.writers = [Writer(log, Role(writes=AUDITS, reads_own_share_of=[GAMES], remembers=[GAMES], set_up=set_up))]
        self.projectors = [self._projector]

    async def get_statement(self, request: GetStatementRequest) -> GetStatementResponse:
        # The certificate is read first, so that it never vouches for books that were read before the game's end.
        refusal = await self._projector.query(partial(refusal_of, request.game_id))
        statement = draw_up(await records_of(self._archive, request.game_id), request)
        statement.certified, statement.refusal = refusal == "", refusal or ""
        return statement
