"""One JSON object for each line that a server logs. Whatever a caller passes as `extra` becomes a key."""

import logging

import structlog
from aiokafka.errors import KafkaError


def log_as_json(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[
                structlog.processors.TimeStamper(fmt="iso", key="time"),
                structlog.stdlib.add_log_level,
                structlog.stdlib.add_logger_name,
                structlog.stdlib.ExtraAdder(),
                structlog.processors.format_exc_info,
            ],
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                structlog.processors.JSONRenderer(),
            ],
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("rentier").setLevel(level.upper())
    # It logs each failed connection, hundreds a second while the broker is away. Rentier says what came of it.
    logging.getLogger("aiokafka").setLevel(logging.WARNING if level == "debug" else logging.CRITICAL)
    logging.getLogger("asyncio").addFilter(_is_not_left_over_from_kafka)
    logging.getLogger("faststream").handlers.clear()
    logging.getLogger("faststream").propagate = True


def _is_not_left_over_from_kafka(record: logging.LogRecord) -> bool:
    """A producer that is given up leaves futures with the error that has been reported already."""
    return not (record.exc_info and isinstance(record.exc_info[1], KafkaError))
