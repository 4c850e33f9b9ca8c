"""Two histories under one id and key."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.cli.auditing import audit
from rentier.cli.auditing.targets import each_game
from rentier.cli.directing.access import DirectorAccess
from rentier.errors import InputError
from rentier.records.keys import HostKey
from rentier.v1.game_pb2 import GameRecord
from tests.support.command import answer, rentier, write_sheet
from tests.support.forks import REQUEST, after_game, corrected, first_act, id_of, later, saved
from tests.support.games import fixture, play, records_of, reseal
from tests.support.gateway import PATIENT, serving
from tests.support.hosting import until
from tests.support.tournaments import host, play_out

HONEST = host(REQUEST)
GAME = play(max_rounds=3)


@pytest.fixture(autouse=True)
def _work_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files(*logs):
    return [str(saved(Path(f"{name}.rlog"), log)) for name, log in zip("abcd", logs, strict=False)]


@pytest.fixture
def audited(capsys):
    def run(*logs, partial=False):
        status = audit.run(files(*logs), audit.AuditOptions(False, [], partial, [], 1), DirectorAccess(as_json=True))
        found = json.loads(capsys.readouterr().out)
        assert status == (not found["ok"])
        return found

    return run


def faults(reports):
    return {report["file"]: report["fault"]["seq"] for report in reports if report["fault"]}


@pytest.mark.parametrize("games_before", [2, 4])
def test_a_result_that_is_corrected_in_one_copy_fails_both(audited, games_before):
    other = corrected(games_before)
    assert audited(other)["ok"]
    found = audited(HONEST, other)
    assert faults(found["tournaments"]) == dict.fromkeys(["a.rlog", "b.rlog"], first_act(other[0]))
    assert found["tournaments"][0]["fault"]["reason"] == (
        "the host key has sealed two histories under one id: b.rlog differs from this record on"
    )
    assert all(game["ok"] for game in found["games"] if "-1-" in game["id"])


def test_a_game_of_one_history_fails_beside_the_whole_of_the_other(audited):
    game = next(entries for entries in corrected(2)[1:] if entries not in HONEST)
    assert faults(audited(HONEST, game)["games"]) == {"a.rlog": 0, "b.rlog": 0}


def test_so_does_a_game_that_the_other_never_seated(audited):
    [replayed] = [x for x in after_game(4, lambda game: {"replay": {"game_id": game.id}})[1:] if "-a2" in id_of(x)]
    found = audited(replayed, HONEST)
    assert (faults(found["games"]), list(faults(found["tournaments"]))) == ({"a.rlog": 0}, ["b.rlog"])


def test_so_do_two_games_whose_tournament_was_opened_twice(audited):
    def game(id_, terms_hash, seeded):
        usual = fixture(max_rounds=2)
        usual.opening.table.tournament_id, usual.opening.table.terms_hash = "t", terms_hash
        usual.opening.seeded = seeded
        return play_out(replace(usual, game_id=id_))

    assert audited(game("t-1-1", b"one", False), game("t-1-2", b"one", False))["ok"]
    assert audited(game("t-1-1", b"one", True), game("t-1-2", b"two", True))["ok"]
    assert len(faults(audited(game("t-1-1", b"one", False), game("t-1-2", b"two", False))["games"])) == 2


def test_a_copy_and_an_unfinished_beginning_are_no_fork(audited):
    beginning = [HONEST[0][:12], HONEST[1][:9]]
    assert audited(beginning, HONEST, HONEST, HONEST[2], partial=True)["ok"]
    assert audited(GAME[:5], GAME[:9], GAME[:-1], GAME, partial=True)["ok"]


def test_an_unsealed_log_that_anybody_could_write_does_not_fail_the_sealed_one(audited):
    forged = later(GAME, GameRecord, from_seq=3)[:8]
    assert faults(audited(forged, GAME, GAME[:6], partial=True)["games"]) == {"a.rlog": 3}
    assert faults(audited(forged, GAME[:6], partial=True)["games"]) == {"a.rlog": 3, "b.rlog": 3}


def test_another_hosts_log_of_the_same_id_is_no_fork(audited):
    key, records = HostKey(Ed25519PrivateKey.generate()), records_of(play(max_rounds=3, seed=1))
    records[0].opening.host_key = key.public
    assert audited(GAME, reseal(records, key))["ok"]


def test_only_a_seeded_game_may_be_played_twice_and_only_alike_and_from_its_start(audited):
    seeded = HONEST[1]
    again = later(seeded, GameRecord)
    assert audited(seeded, again, again[:9], partial=True)["reruns"] == [id_of(HONEST[0])]
    assert len(faults(audited(GAME, later(GAME, GameRecord))["games"])) == 2
    assert len(faults(audited(seeded, later(seeded, GameRecord, from_seq=4))["games"])) == 2
    halted = [*records_of(again)[:5], GameRecord(closing=records_of(again)[-1].closing)]
    halted[-1].closing.halt_reason = "the wrong bot led"
    assert audited(reseal(halted))["ok"]
    assert len(faults(audited(seeded, reseal(halted))["games"])) == 2


def test_the_analysts_commands_take_the_most_of_a_game_and_refuse_a_fork():
    assert list(each_game(files(GAME[:5], GAME, GAME[:9]), False, DirectorAccess())) == [GAME]
    assert list(each_game(files(GAME[:5], GAME[:9]), False, DirectorAccess())) == [GAME[:9]]
    with pytest.raises(InputError, match="two histories"):
        list(each_game(files(HONEST, corrected(2)), False, DirectorAccess()))


@pytest.mark.long
def test_two_honest_runs_of_one_seed_pass_together():
    call = ["tournament", "run", write_sheet(Path("sheet.csv"), 8), "--rounds", 2, "--seed", 7]
    keys = {"RENTIER_KEYS": "keys"}
    id_ = answer(*call, "--data", "a", env=keys)["id"]
    assert answer(*call, "--data", "b", env=keys | {"RENTIER_GAMES_AT_ONCE": "1", "PYTHONHASHSEED": "7"})["id"] == id_
    answer("export", id_, "-o", "a.rlog", "--data", "a")
    assert answer("audit", "a.rlog", "--all", "--data", "b")["reruns"] == [id_]


@pytest.mark.long
async def test_a_data_folder_that_is_copied_and_finished_twice():
    """The correction comes after the last game, so only the tournament's own log differs."""

    async def finish(folder, **correction):
        async with serving(Path(folder)) as server:
            director = await server.caller("director")
            for act in (*([{"correct": correction}] if correction else []), {"advance": {}}):
                await director.direct(tournament_id=id_, act=act | {"why": "as agreed"})

    async with serving(Path("a")) as server:
        director = await server.caller("director")
        setup = {"bots": ["buyer"] * 3, "max_rounds": 2, "clock": PATIENT}
        id_ = (await director.create_tournament(setup=setup, rounds=1, regulations={"manual": True})).tournament_id
        await director.direct(tournament_id=id_, act={"advance": {}})

        async def decided():
            return (await director.get_tournament(tournament_id=id_)).tables_decided

        await until(decided)
    shutil.copytree("a", "b")
    await finish("a")
    await finish("b", game_id=f"{id_}-1-1")
    answer("export", id_, "-o", "a.rlog", "--data", "a")
    assert answer("audit", "a.rlog", id_, "--all", "--data", "a")["ok"]
    for stored in (id_, "--all"):
        run = rentier("audit", "a.rlog", stored, "--data", "b")
        assert (run.status, run.out.count("sealed two histories")) == (1, 2), run.out
        assert run.out.endswith("2 of 2 games passed, and 2 tournaments failed.\n")
