"""The simulated log keeps the promises of the two real ones."""

import asyncio

import pytest

from tests.simulator.broker import Broker
from tests.simulator.log import SimulatedLog
from tests.simulator.world import World
from tests.support.log_contract import Contract


@pytest.fixture
async def log():
    world = World(1, asyncio.get_running_loop())
    return SimulatedLog(world, Broker(world, partition_count=4))


@pytest.fixture
def twin(log):
    return log


class TestContract(Contract):
    pass
