"""The commands that read logs, on a ladder's id and on its file."""

import asyncio

import pytest

from rentier.audit import LadderReport, Report, audit_ladder
from rentier.cli.auditing.audit_output import AuditOutput
from rentier.records.logfile import pack_ladder
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.ladder_service_pb2 import BeginJobRequest
from tests.support.command import answer, rentier
from tests.support.games import reseal
from tests.support.gateway import serving
from tests.support.ladder import FakeRunner, ServedLadder

pytestmark = pytest.mark.long


def write(path, streams):
    path.write_bytes(b"".join(pack_ladder(streams)))
    return path


@pytest.fixture
def file(ladder, tmp_path):
    return write(tmp_path / "class.rlog", ladder.finished)


def test_a_ladder_is_exported_and_audited(ladder, file, tmp_path):
    exported = answer("export", ladder.id, "-o", tmp_path / "out.rlog", "--data", ladder.folder)
    assert (exported["games"], exported["finished"], (tmp_path / "out.rlog").read_bytes()) == (
        8,
        True,
        file.read_bytes(),
    )
    assert audit_ladder(file, key=ladder.key.public.hex()).ok
    assert not audit_ladder(file, key="0" * 64).ok
    audited = answer("audit", ladder.id, file, "--all", "--data", ladder.folder)
    assert (audited["ok"], audited["tournaments"], len(audited["games"])) == (True, [], 16)
    void = [{"reason": "its runner failed: its disk was full", "matches": 1}]
    assert [(each["id"], each["matches"], each["void"]) for each in audited["ladders"]] == [(ladder.id, 5, void)] * 2


def test_an_earlier_export_shows_whether_the_log_was_rewritten(ladder, file, tmp_path):
    earlier = write(tmp_path / "earlier.rlog", ladder.running)
    run = rentier("audit", earlier, file, "--partial")
    assert run.status == 0
    assert "chain, submissions, results and ratings hold in 4 matches and 6 games" in run.out
    records = list(map(LadderRecord.FromString, ladder.running[0]))
    records[3].time_ms += 1
    write(earlier, [reseal(records, ladder.key)[:-1], *ladder.running[1:]])
    run = rentier("audit", earlier, "--all", "--partial", "--data", ladder.folder)
    assert (run.status, "at record 3: there are two histories under one id and key" in run.out) == (1, True)


def test_a_ladders_games_are_listed_only_when_asked_for(ladder):
    folded = f"The ladder {ladder.id} has 8 games, which `--tournament {ladder.id}` lists.\n"
    assert rentier("games", "--data", ladder.folder).out == folded
    games = answer("games", "--tournament", ladder.id, "--data", ladder.folder)["games"]
    assert (len(games), games[0]["id"]) == (8, f"{ladder.id}_1-1-1")


def test_reports_take_a_ladder_as_one_event(ladder, file):
    dice = answer("dice", file)
    assert (dice["games"], [line["event"] for line in dice["events"]]) == (8, [ladder.id])
    fair_play = answer("fair-play", ladder.id, "--data", ladder.folder)
    assert (fair_play["games"], fair_play["players"]) == (8, 3)


def test_one_game_is_taken_out_of_a_ladder(ladder, file, tmp_path):
    assert "holds a ladder; take a game out of it" in rentier("log", file).refusal()
    game = f"{ladder.id}_5-1-1-r2"
    answer("export", game, "--from", file, "-o", tmp_path / "game.rlog")
    audited = answer("audit", tmp_path / "game.rlog", game, f"{ladder.id}_5", "--data", ladder.folder)
    assert [each["id"] for each in audited["games"]].count(game) == 3


def test_a_file_is_not_imported(file):
    assert "Only a data folder can be imported" in rentier("import", file, "--server", "127.0.0.1:1").refusal()


async def test_an_entrant_audits_a_private_ladder_while_a_match_is_in_play(tmp_path):
    async with serving(tmp_path / "data") as served:
        ladder, runner = await ServedLadder.made(served, setup={"private": True}), FakeRunner(served)
        ann = await ladder.entrant("Ann", with_a_bot=True)
        await runner.run()
        await served.services.ladder.begin_job(BeginJobRequest(match_id=(await runner.take()).match_id))
        access = "--server", served.address, "--token", ann.token
        audited = await asyncio.to_thread(answer, "audit", ladder.id, "--partial", *access, cwd=tmp_path)
    assert (audited["ok"], audited["ladders"][0]["matches"], len(audited["games"])) == (True, 2, 3)


def test_only_the_commonest_notes_on_a_ladders_games_are_printed(capsys):
    games = [Report(game_id=f"ladderabcdefgh_{n}-1-1", notes=(f"Note {n}.", "Usual.")) for n in range(1, 31)]
    output = AuditOutput(set())
    output.tournaments["L"] = LadderReport(tournament_id="L", games=tuple(games))
    output.say(as_json=False, key_given=False)
    printed = capsys.readouterr().out
    assert (printed.count("Note "), "Usual." in printed, "--json lists 21 more notes" in printed) == (9, True, True)
