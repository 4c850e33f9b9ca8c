"""With a token, a command says which games it covers."""

import asyncio
import json
from dataclasses import replace

import pytest

from rentier.cli.auditing import audit, dice, events, export, fair_play, games
from rentier.cli.directing.access import DirectorAccess
from tests.support.gateway import PATIENT, serving
from tests.support.hosting import until

pytestmark = pytest.mark.long
EVERYTHING = {"complete": True, "event": None, "public_only": False, "hidden": []}


@pytest.fixture
async def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with serving(tmp_path / "data") as served:
        yield served


def commands(folder, targets=()):
    everything = not targets
    return {
        "audit": lambda *rest: audit.run(targets, audit.AuditOptions(everything, [], True, [], 1), *rest),
        "events": lambda *rest: events.run(targets, events.Extract(everything, [], folder / "e.csv", ""), *rest),
        "fair-play": lambda *rest: fair_play.run(targets, everything, "", 1, *rest),
        "dice": lambda *rest: dice.run(targets, everything, "", *rest),
    }


@pytest.fixture
def output(capsys):
    async def of(command, access):
        """Its JSON, and its text."""
        await asyncio.to_thread(command, replace(access, as_json=True))
        found = json.loads(capsys.readouterr().out)
        await asyncio.to_thread(command, access)
        return found, "".join(capsys.readouterr())

    return of


async def begun(server, games_over, *acts, **fields):
    director = await server.caller("director")
    setup = {"bots": ["buyer"] * 2, "max_rounds": 2, "clock": PATIENT, "private": fields.pop("private", False)}
    id_ = (await director.create_tournament(setup=setup, rounds=1, **fields)).tournament_id
    for act in (*acts, {"advance": {}}):
        await director.direct(tournament_id=id_, act=act)

    async def played():
        return sum(game.finished for game in (await director.list_games(tournament_id=id_)).games) >= games_over

    await until(played)
    return id_


async def test_all_says_what_the_token_lists(server, output, tmp_path):
    await begun(server, 1)
    private = await begun(server, 1, private=True)
    cases = [
        (await server.caller("operator"), 2, {}, ""),
        (await server.caller("spectator"), 1, {"public_only": True}, "only those of public events"),
        (
            await server.caller("director", event_id=private),
            1,
            {"event": private},
            f"only those of the event {private}",
        ),
    ]
    for caller, count, limit, words in cases:
        access = DirectorAccess(server=server.address, token=caller.token)
        for name, command in (commands(tmp_path) | {"games": lambda *rest: games.run("", *rest)}).items():
            found, text = await output(command, access)
            assert found["coverage"] == EVERYTHING | limit | {"complete": not limit}, name
            assert count == (len(found["games"]) if name in ("audit", "games") else found["games"]), name
            assert (words in text, "covers only" in text) == (True, bool(limit)), name
    found, _ = await output(
        commands(tmp_path)["audit"], DirectorAccess(data=tmp_path / "data", token=cases[1][0].token)
    )
    assert (found["coverage"], len(found["games"])) == (EVERYTHING, 2)


async def test_games_that_are_hidden_from_the_token_are_named(server, output, tmp_path):
    await begun(server, 1)
    id_ = await begun(server, 0, {"enter": {"signups": [{"name": "mine", "program": "mine"}]}}, format="duplicate")
    spectator, hidden = await server.caller("spectator"), f"{id_}-1-1-r1"

    async def listed():
        return (await spectator.list_games(tournament_id=id_)).games

    await until(listed)
    access = DirectorAccess(server=server.address, token=spectator.token)
    exporting = {"export": lambda *rest: export.run(id_, "", tmp_path / "t.rlog", "", *rest)}
    for name, command in (*commands(tmp_path).items(), *(commands(tmp_path, [id_]) | exporting).items()):
        found, text = await output(command, access)
        assert (found["coverage"]["complete"], found["coverage"]["hidden"]) == (False, [hidden]), name
        assert f"leaves out 1 game ({hidden})" in text, name
