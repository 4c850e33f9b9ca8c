"""Derives the table of games that the bank service has certified or refused."""

from sqlalchemy import Column, Connection, MetaData, Table, select

from rentier.platform.log import AUDITS, EntryBatch
from rentier.platform.runtime.columns import Text
from rentier.platform.runtime.projector import Projection
from rentier.platform.runtime.reading import decode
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


def refusal_of(game_id: str, connection: Connection) -> str | None:
    """Empty for a certified game, and None for one that has no certificate yet."""
    refusal: str | None = connection.scalar(select(_certificates.c.refusal).where(_certificates.c.game_id == game_id))
    return refusal


CERTIFICATES = Projection(name="bank", version=1, reads=[AUDITS], tables=_TABLES, apply=_apply)
