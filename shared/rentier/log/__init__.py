"""The append-only log that everything else is rebuilt from. Private."""

from rentier.log.interface import (
    AUCTIONS,
    AUDITS,
    GAMES,
    TOPICS,
    TOURNAMENTS,
    Appender,
    Entry,
    FencedError,
    Log,
    Page,
    Partition,
    owning,
    partition_of,
    partitions_of,
    scan,
)

__all__ = [
    "AUCTIONS",
    "AUDITS",
    "GAMES",
    "TOPICS",
    "TOURNAMENTS",
    "Appender",
    "Entry",
    "FencedError",
    "Log",
    "Page",
    "Partition",
    "owning",
    "partition_of",
    "partitions_of",
    "scan",
]
