"""A game that waits for a host with its bot or key still gets every act of its director."""

from dataclasses import replace

import pytest

from rentier.bots.roster import load_roster
from rentier.game import setup
from rentier.platform.log import GAMES
from rentier.platform.runtime.marks import NOTE_DONE
from rentier.v1 import game_pb2 as g
from tests.support.gateway import PATIENT, serving
from tests.support.hosting import audit_stored, streams, until

WITH_ITS_BOT = load_roster() | {"mine": replace(load_roster()["buyer"], name="mine")}


async def begin(folder):
    async with serving(folder, roster=WITH_ITS_BOT) as server:
        director = await server.caller("director")
        made = await director.create_tournament(setup={"bots": ["mine"], "clock": PATIENT, "seed": "1"}, rounds=1)
        for name in ("ann", "bob"):
            await (await server.caller("player", name)).enter_tournament(tournament_id=made.tournament_id)
        await director.start_tournament(tournament_id=made.tournament_id)
        await until(lambda: streams(server.services.log, GAMES))
    return made.tournament_id, f"{made.tournament_id}-1-1"


async def direct(server, event_id, *acts):
    director = await server.caller("director")
    for act in acts:
        await director.direct(tournament_id=event_id, act=act | {"why": "as agreed"})


async def notes_of(server, count=0):
    async def found():
        notes = [values for key, values in (await streams(server.services.log, GAMES)).items() if key.startswith("?")]
        return sum(map(len, notes)) >= count and notes

    return await until(found, 20)


async def halt_reason_of(server, game):
    async def sealed():
        records = await server.records(game)
        return records[-1].seal and records[-2].closing.halt_reason

    return await until(sealed, 20)


@pytest.mark.long
async def test_its_next_owner_does_the_acts_once_and_in_order(tmp_path):
    event_id, game = await begin(tmp_path)
    acts = [
        {"add_time": {"span_ms": 7000}},
        {"withdraw": {"player": "bob"}},
        {"fine": {"player": "ann"}},
        {"pause": {}},
    ]
    for some, noted in ((acts[:2], 2), (acts[2:], 4)):
        async with serving(tmp_path) as unable:
            await direct(unable, event_id, *some)
            await notes_of(unable, noted)
    for _ in range(2):
        async with serving(tmp_path, roster=WITH_ITS_BOT) as able:
            await notes_of(able, 5)
            records = await able.records(game)
    assert [remark.kind for record in records for remark in record.remarks if remark.kind > g.REMARK_KIND_OUTAGE] == [
        g.REMARK_KIND_TIME_ADDED,
        g.REMARK_KIND_FINED,
        g.REMARK_KIND_PAUSED,
    ]
    assert [lapse.cause for record in records for lapse in record.lapses] == [g.CAUSE_REMOVED]


@pytest.mark.long
async def test_it_is_stopped_at_once_where_only_its_bot_is_lacking(tmp_path):
    event_id, game = await begin(tmp_path)
    async with serving(tmp_path) as unable:
        await direct(unable, event_id, {"cancel": {}})
        assert await halt_reason_of(unable, game) == "its tournament was called off"
        assert (await audit_stored(unable.services, event_id)).ok


@pytest.mark.long
async def test_it_is_stopped_by_its_next_owner_even_after_its_tournament_is_sealed(tmp_path, monkeypatch):
    event_id, game = await begin(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(setup, "is_too_new", lambda opening: True)
        async with serving(tmp_path) as unable:
            await direct(unable, event_id, {"rule": {"game_id": game, "ranking": ["ann", "bob", "mine"]}})
            await notes_of(unable, 2)
    async with serving(tmp_path) as able:
        assert await halt_reason_of(able, game) == "a director ruled on its table"
        assert [values[-1] for values in await notes_of(able)] == [NOTE_DONE]
        assert (await audit_stored(able.services, event_id)).ok
