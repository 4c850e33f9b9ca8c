"""A data folder whose keys are gone."""

import asyncio
import shutil
from pathlib import Path

import pytest

from rentier.cli.operating import keys
from rentier.errors import InputError
from rentier.platform.log import GAMES, TOURNAMENTS
from rentier.records.chain import is_seal
from rentier.server.data_folder import DataFolder
from tests.support.command import answer, rentier
from tests.support.gateway import PATIENT, Caller, failure_of, serving
from tests.support.hosting import streams, until

pytestmark = pytest.mark.long
DATA = Path("rentier-data")
KEYS = DATA / "keys"


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*")}


async def start_and_stop():
    async with serving(DATA):
        pass


async def waiting_for_ann():
    """A tournament of two tables, and her token."""
    async with serving(DATA) as server:
        director, ann = await server.caller("director"), await server.caller("player", "ann")
        setup = {"bots": ["buyer"] * 7, "max_rounds": 2, "clock": PATIENT}
        id_ = (await director.create_tournament(setup=setup, rounds=2)).tournament_id
        await ann.enter_tournament(tournament_id=id_)
        await director.direct(tournament_id=id_, act={"advance": {}})
        prompt = await (await ann.sit()).prompt()
        return id_, prompt.game_id, ann.token


async def test_nothing_replaces_them_and_a_backup_lets_play_go_on():
    id_, _, token = await waiting_for_ann()
    KEYS.rename("backup")
    with pytest.raises(InputError, match=r"needs the host key .* also needs the secret"):
        await start_and_stop()
    with pytest.raises(InputError, match="needs the host key"):
        async with DataFolder(DATA).hosting({}):
            pass
    for call in (["keys"], ["keys", "--rotate"], ["token", "spectator"], ["tournament", "pause", id_]):
        assert "--replace-lost" in rentier(*call).refusal()
    assert not files_in(KEYS)
    assert answer("audit", id_, "--partial")["ok"]
    assert "needs the host key" in rentier("tournament", "status", id_).out

    replaced = answer("keys", "--replace-lost")
    [new_key] = KEYS.glob("*.pem")
    assert (list(replaced["missing"]), new_key.name in files_in(Path("backup"))) == ([id_], False)
    shutil.copytree("backup", KEYS, dirs_exist_ok=True)
    assert "host key" not in rentier("tournament", "status", id_).out
    assert answer("keys") == replaced | {"older": [replaced["missing"][id_]], "missing": {}}
    async with serving(DATA) as server:
        player_stream = await Caller(server.channel, token).sit()
        await player_stream.play()
        await server.audited(player_stream.updates[0].game_id)


async def test_a_lost_secret_is_not_replaced_either():
    await waiting_for_ann()
    (KEYS / "cluster.secret").unlink()
    before = files_in(KEYS)
    with pytest.raises(InputError, match=r"folder needs the secret .*cluster\.secret is gone"):
        await start_and_stop()
    await asyncio.to_thread(keys.run, False, True, DATA, True)
    assert files_in(KEYS).keys() - before.keys() == {"cluster.secret"}


async def test_a_folder_of_only_bots_never_had_a_secret_to_lose(hosted):
    assert not (KEYS / "cluster.secret").exists()
    await start_and_stop()
    assert (KEYS / "cluster.secret").exists()


async def test_a_stuck_event_is_called_off_and_its_log_says_what_it_is():
    id_, game_id, token = await waiting_for_ann()
    next(KEYS.glob("*.pem")).unlink()
    assert f"rentier tournament cancel {id_} --why TEXT" in rentier("keys", "--replace-lost").out
    async with serving(DATA) as server:
        director, ann = await server.caller("director"), Caller(server.channel, token)
        player_stream = await ann.sit(event_id=id_, records=True, cursors={game_id: 0})
        await player_stream.read()
        assert "needs the host key" in (await director.get_agenda(tournament_id=id_)).waiting_for
        refused = director.direct(tournament_id=id_, act={"pause": {}})
        assert await failure_of(refused) == ("FAILED_PRECONDITION", "KEY_MISSING")
        await director.direct(tournament_id=id_, act={"cancel": {}, "why": "the key is lost"})
        async with asyncio.timeout(30):
            while await player_stream.read():
                pass
        assert player_stream.updates[-1].over

        async def told():
            notices = (await ann.list_notices()).notices
            return any("the key is lost" in notice.text for notice in notices)

        await until(told, 30)
        assert not (await director.list_games(in_play_only=True)).games
        live = {**await streams(server.services.log, GAMES), **await streams(server.services.log, TOURNAMENTS)}
        assert [key for key, entries in live.items() if not is_seal(entries[-1])] == []
    await start_and_stop()

    assert "was ended without its key" in rentier("export", id_, "-o", "t.rlog").err
    for target in ("t.rlog", game_id, "--all"):
        full = rentier("audit", target)
        assert (full.status, "no signature" in full.out) == (1, True)
    partial = answer("audit", "t.rlog", "--partial")
    assert (partial["tournaments"][0]["finished"], partial["tournaments"][0]["final_hash"]) == (False, None)
    assert answer("keys")["missing"] == {}
    answer("export", game_id, "-o", "g.rlog")
    assert "halted" in answer("statement", "g.rlog")["refusal"]
    for command in ("log", "show", "statement", "explain", "journal", "events", "fair-play", "dice"):
        assert rentier(command, game_id).status == 0
