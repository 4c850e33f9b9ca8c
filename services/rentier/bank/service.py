"""The bank service's RPCs, its writer, and its table of the games that it has certified or refused."""

from functools import partial

from sqlalchemy import Column, Connection, MetaData, Table, select

from rentier.bank.handler import BankHandler
from rentier.platform.clock import Clock
from rentier.platform.game_cache import GameCache
from rentier.platform.log import AUDITS, GAMES, EntryBatch, Log, Partition
from rentier.platform.paging import page_of_list
from rentier.platform.peers import Archive
from rentier.platform.runtime.columns import Text
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.imported import first_record
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.projector import Projection, Projector
from rentier.platform.runtime.reading import decode
from rentier.platform.runtime.writer import Writer, WriterConfig
from rentier.reports.explain.statement import Statement
from rentier.v1 import bank_service_pb2 as api
from rentier.v1.certificate_pb2 import Certificate

_TABLES = MetaData()
_certificates = Table(
    "bank_certificates",
    _TABLES,
    Column("game_id", Text, primary_key=True),
    Column("refusal", Text, nullable=False),
)


def _apply(connection: Connection, batch: EntryBatch) -> None:
    rows = [{"game_id": e.key, "refusal": decode(Certificate, batch.partition, e).refusal} for e in batch.entries]
    if rows:
        connection.execute(_certificates.insert(), rows)


def _refusal_of(game_id: str, connection: Connection) -> str | None:
    """Empty for a certified game, and None for one that has no certificate yet."""
    refusal: str | None = connection.scalar(select(_certificates.c.refusal).where(_certificates.c.game_id == game_id))
    return refusal


_PROJECTION = Projection(name="bank", version=1, reads=[AUDITS], tables=_TABLES, apply=_apply)


class BankService:
    def __init__(self, log: Log, database: Database, clock: Clock, archive: Archive) -> None:
        async def set_up(lease: PartitionLease, live: dict[Partition, Streams]) -> BankHandler:
            lease.pace_input(gives_way=True)  # no move waits for the ledger
            return BankHandler(lease, clock, live)

        self._statements, self._projector = GameCache(archive, Statement), Projector(log, database, _PROJECTION)
        self._writer = Writer(
            log,
            WriterConfig(
                writes=AUDITS, reads_own_share_of=[GAMES], remembers=[GAMES], set_up=set_up, prepare=BankHandler.prepare
            ),
        )
        self.writers, self.projectors = [self._writer], [self._projector]

    async def get_statement(self, request: api.GetStatementRequest) -> api.GetStatementResponse:
        # The certificate is read first, so a statement of an unfinished game is never marked as certified.
        refusal = await self._projector.query(partial(_refusal_of, request.game_id))
        statement = await self._statements.of(request.game_id)
        lines, token = page_of_list(statement.lines(request.player), request)
        return api.GetStatementResponse(
            accounts=statement.accounts(request.player),
            lines=map(api.StatementLine.FromString, lines),
            certified=refusal == "",
            refusal=refusal,
            next_page_token=token,
        )

    async def import_certificate(self, request: api.ImportCertificateRequest) -> api.ImportCertificateResponse:
        async def exists() -> bool:
            return await self._projector.query(partial(_refusal_of, request.game_id)) is not None

        first_record(Certificate, AUDITS, request.game_id, [request.entry])
        existed = await self._writer.import_stream(request.game_id, [request.entry], exists)
        return api.ImportCertificateResponse(existed=existed)
