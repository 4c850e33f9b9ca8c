"""`rentier trial`, in the real sandbox."""

import asyncio
from pathlib import Path

import pytest

from tests.support.command import answer, rentier
from tests.support.gateway import serving
from tests.support.ladder import ServedLadder, bot_file

pytestmark = pytest.mark.long

# The default limit of 512 MB would let it pass.
HUNGRY = bot_file() + b"\n\nimport time\n\nkept = b'x' * (300 << 20)\ntime.sleep(2)\n"


async def test_it_has_the_ladders_rules_and_limits_and_uses_none_of_the_quota():
    await asyncio.to_thread(Path("hungry.py").write_bytes, HUNGRY)
    async with serving(Path("host")) as served:
        setup = {"edition": "london", "clock": {"decision_ms": 1000, "bank_ms": 0, "no_show_ms": 5000}}
        made = await ServedLadder.made(served, setup=setup, limits={"memory_mb": 200})
        ada = ("--server", served.address, "--code", made.code, "--name", "Ada")
        run = await asyncio.to_thread(rentier, "trial", "hungry.py", "--save", "game.rlog", "--json", *ada)
        own = await asyncio.to_thread(answer, "ladder", "versions", *ada)
    assert (run.status, run.json["accepted"], run.json["id"]) == (1, False, made.id)
    assert "200 MB" in run.json["reason"]
    assert (own["versions"], own["submissions_left"]) == ([], 10)
    assert "Mayfair" in rentier("show", "game.rlog").out
