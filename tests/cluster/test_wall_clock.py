"""The log on Kafka, written by a machine whose clock differs from the broker's."""

import pytest
from aiokafka.producer.message_accumulator import BatchBuilder

from rentier.platform.clock import system_clock
from rentier.platform.log import ACCOUNTS, GAMES, Partition, owning
from tests.support.log_contract import stored
from tests.support.wall_clock import HOUR_MS


@pytest.mark.parametrize("topic", [GAMES, ACCOUNTS])
async def test_a_writer_whose_clock_is_off_is_not_refused(kafka_log, monkeypatch, topic):
    append, partition = BatchBuilder.append, Partition(topic, 0)

    def append_dated(self, *, timestamp, **record):
        """The client reads the time in compiled code."""
        return append(self, timestamp=system_clock() + off_ms, **record)

    monkeypatch.setattr(BatchBuilder, "append", append_dated)
    for off_ms in (14 * HOUR_MS, -14 * HOUR_MS):
        async with owning(kafka_log, partition) as appender:
            await appender.append([("k", str(off_ms).encode())], b"")
            await appender.save_checkpoint(b"checkpoint")
    assert [entry.value for entry in await stored(kafka_log, partition)] == [b"50400000", b"-50400000"]
