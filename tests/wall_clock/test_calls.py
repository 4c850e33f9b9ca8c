"""Calls between machines whose clocks differ."""

import asyncio
from contextvars import ContextVar

import pytest

from rentier.errors import InputError
from rentier.platform.clock import system_clock
from rentier.platform.rpc import credentials
from rentier.platform.rpc.caller import Caller
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.rpc.methods import METHODS
from rentier.platform.settings import Settings
from tests.support.gateway import serving

LIST_BOTS = next(method for method in METHODS if method.name == "list_bots")


@pytest.fixture
def secret(tmp_path):
    (path := tmp_path / "secret").write_text("s" * 32)
    return path


async def test_a_caller_whose_clock_is_off_is_answered(tmp_path, monkeypatch, secret):
    off_ms = ContextVar("off_ms", default=0)
    monkeypatch.setattr(credentials, "system_clock", lambda: system_clock() + off_ms.get())

    async def call(caller, by_ms):
        off_ms.set(by_ms)
        return await caller.call(server.address, LIST_BOTS, LIST_BOTS.request(), 20, routed=False)

    async with serving(tmp_path / "data") as server:
        caller, stranger = Caller(Settings(data=tmp_path / "data")), Caller(Settings(secret_file=secret))
        for by_ms in (-600_000, 600_000, 14 * 3_600_000, -14 * 3_600_000, 0):
            assert (await asyncio.create_task(call(caller, by_ms))).bots
        with pytest.raises(InputError, match="another cluster secret"):
            await asyncio.create_task(call(stranger, 0))
        await asyncio.gather(caller.close(), stranger.close())


def test_a_token_is_good_only_near_its_time(frozen, secret, step_ms):
    cluster = Credentials(secret)
    _, header = cluster.header()
    assert cluster.admits(header)
    frozen.step(step_ms)
    assert not cluster.admits(header)


def test_the_time_is_told_only_to_a_holder_of_the_secret_and_is_no_token(secret):
    cluster = Credentials(secret)
    assert not cluster.time_notes("Bearer nothing")
    [(_, time)] = cluster.time_notes(cluster.header()[1])
    assert not cluster.admits(f"Bearer {time}")
