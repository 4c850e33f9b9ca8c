"""A tournament or a game that is refused leaves nothing behind."""

import time
from datetime import datetime

import pytest

from rentier.cli.directing.creating import create
from rentier.cli.directing.file_reading import read_tournament_file
from rentier.cli.directing.file_settings import TournamentFile
from rentier.errors import InputError
from rentier.v1.tournament_pb2 import TournamentRecord
from tests.support.gateway import failure_of
from tests.support.wall_clock import SteppedTime

DAY_MS = 86_400_000


def in_days(days):
    return int(time.time() * 1000) + days * DAY_MS


async def events_of(director):
    return list((await director.list_events()).events)


async def test_a_file_with_last_years_times_is_refused(run, director, tmp_path):
    plan = TournamentFile(bots=["buyer", "trader"], manual=True, round_starts=["", "2020-01-09T12:00:00Z"])
    with pytest.raises(InputError, match="Round 2 is set for 2020-01-09 12:00:00 UTC, which is in the past"):
        await run(create, tmp_path, plan, [])
    assert await events_of(director) == []


async def test_no_call_sets_a_time_in_the_past(director):
    refused = director.create_tournament(regulations={"round_starts_ms": [in_days(-1)]})
    assert await failure_of(refused) == ("INVALID_ARGUMENT", "TIME_PASSED")
    id_ = (await director.create_tournament()).tournament_id
    refused = director.direct(tournament_id=id_, act={"schedule": {"round": 1, "time_ms": in_days(-1)}})
    assert await failure_of(refused) == ("INVALID_ARGUMENT", "TIME_PASSED")


async def test_a_tournament_is_not_called_off_before_its_set_time(director):
    starts_ms = in_days(400)
    id_ = (await director.create_tournament(regulations={"round_starts_ms": [starts_ms]})).tournament_id
    first = TournamentRecord.FromString((await director.read_tournament(tournament_id=id_)).entries[0])
    assert first.opening.admission.expires_ms > starts_ms


async def test_the_same_file_finds_its_tournament_after_its_times_have_passed(run, tmp_path, monkeypatch):
    clock = SteppedTime(monkeypatch)
    (tmp_path / "sheet.csv").write_text("name\nAnn\n")
    plan = TournamentFile(sheet="sheet.csv", round_starts=[datetime.fromtimestamp(in_days(1) / 1000)])
    first = await run(create, tmp_path / "t.toml", plan, [])
    clock.step(2 * DAY_MS)
    assert (await run(create, tmp_path / "t.toml", plan, []))["id"] == first["id"]
    with pytest.raises(InputError, match="in the past"):
        await run(create, tmp_path / "t.toml", plan.model_copy(update={"name": "Another"}), [])


@pytest.mark.parametrize(
    ("settings", "last_row", "cause"),
    [
        ({"format": "duplicate"}, "Ann,", "Ann could remember the dice"),
        ({"pseudonyms": True}, "Ann,", "Under pseudonyms"),
        ({}, "Ann,mine", "There is no bot called 'mine'"),
    ],
)
async def test_a_sheet_that_the_server_refuses_leaves_no_tournament(run, director, tmp_path, settings, last_row, cause):
    (tmp_path / "sheet.csv").write_text("name,bot\n" + "".join(f"bot {n},buyer\n" for n in range(500)) + last_row)
    with pytest.raises(InputError, match=cause):
        await run(create, tmp_path / "t.toml", TournamentFile(sheet="sheet.csv", **settings), ["mine"])
    assert await events_of(director) == []


async def test_the_file_chooses_columns_and_the_command_line_replaces_them(run, director, tmp_path):
    (tmp_path / "sheet.csv").write_text("q1,q2,q3\nAnn,North,Annie\n")
    (file := tmp_path / "t.toml").write_text('sheet = "sheet.csv"\n[columns]\nname = "q1"\nclub = "q2"\n')
    made = [await run(create, file, read_tournament_file(file), [], typed) for typed in ([], ["name=q3"])]
    lines = (await director.list_standings(tournament_id=made[0]["id"])).standings
    assert sorted((line.name, line.club) for line in lines) == [("Ann", "North"), ("Annie", "North")]


@pytest.mark.parametrize("name", [" ", "\u200b", "a\x07", "a" * 101])
async def test_a_game_is_not_made_for_an_unfit_name(director, name):
    assert (await failure_of(director.create_game(setup={"bots": ["trader"]}, reserved_name=name)))[0] != "OK"
    assert await events_of(director) == []


async def test_no_bot_takes_the_name_of_the_guest(server, director):
    made = await director.create_game(setup={"bots": ["trader"]}, reserved_name="Trader")
    assert (await server.stranger.register(code=made.code, name="Trader")).grant.name == "Trader"
