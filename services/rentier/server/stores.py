"""Opens a server's log and database: SQLite in the data folder, or Kafka and PostgreSQL."""

import logging
import ssl
from collections.abc import Collection
from contextlib import AsyncExitStack

from rentier.errors import InputError
from rentier.platform.log import Log
from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.log.kafka.log import open_kafka_log
from rentier.platform.retry import Retry, is_unavailable
from rentier.platform.runtime.database import Database
from rentier.platform.runtime.postgres import PostgresDatabase
from rentier.platform.settings import Settings
from rentier.server.data_folder import DataFolder
from rentier.server.service_registry import FOR_HOSTING, GATEWAY, WITH_TABLES

_WAIT_FOR_THE_BROKER_S = 60
_logger = logging.getLogger(__name__)


async def open_stores(settings: Settings, names: Collection[str], stack: AsyncExitStack) -> tuple[Log, Database]:
    if settings.kafka is None:
        if not set(names) >= {*FOR_HOSTING, *(["account"] if GATEWAY in names else [])} or settings.database:
            raise InputError("Services run apart, or on PostgreSQL, only with Kafka; set RENTIER_KAFKA to HOST:PORT.")
        return stack.enter_context(DataFolder(settings.data).stores_for_a_host())
    needy = [name for name in names if name in WITH_TABLES]
    if needy and settings.database is None:
        raise InputError(
            f"The {needy[0]} service needs RENTIER_DATABASE, as postgresql://USER:PASSWORD@HOST:PORT/NAME."
        )
    # It connects only when it is used, which without a URL it never is.
    database = PostgresDatabase(settings.database.get_secret_value() if settings.database else "postgresql://")
    stack.push_async_callback(database.close)
    if needy:
        await database.check_settings()
    config = _kafka_config(settings)
    retry = Retry(
        0.5, 4, _WAIT_FOR_THE_BROKER_S, is_unavailable, lambda e: _logger.warning("Waiting for the broker: %s", e)
    )
    return await retry.call(lambda: stack.enter_async_context(open_kafka_log(config))), database


def _kafka_config(settings: Settings) -> KafkaConfig:
    return KafkaConfig(
        servers=(settings.kafka or "").replace(" ", ""),
        prefix=settings.kafka_prefix,
        partitions=settings.kafka_partitions,
        replication=settings.kafka_replication,
        tls=_tls(settings) if settings.kafka_protocol.endswith("SSL") else None,
        sasl_mechanism=settings.kafka_sasl_mechanism if settings.kafka_username else None,
        username=settings.kafka_username or "",
        password=settings.kafka_password.get_secret_value() if settings.kafka_password else "",
        commit_gap_s=settings.kafka_commit_gap_ms / 1000,
        session_s=settings.kafka_session_s,
    )


def _tls(settings: Settings) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.kafka_ca_file)
        if settings.kafka_cert_file:
            context.load_cert_chain(settings.kafka_cert_file, settings.kafka_key_file)
    except ssl.SSLError:
        raise InputError("RENTIER_KAFKA_CA_FILE, _CERT_FILE and _KEY_FILE must be PEM files that fit.") from None
    return context
