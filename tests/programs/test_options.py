"""From what is typed to what is asked for."""

import re
from dataclasses import replace
from pathlib import Path
from shutil import which

import pytest

from rentier.cli.hosting.options import RunOptions
from rentier.cli.hosting.programs import read_lineup
from rentier.cli.hosting.request import read_clock, request_for
from rentier.cli.hosting.run import run
from rentier.errors import InputError
from rentier.reports.sheets.sheet import SheetEntrant
from rentier.runner.command import read_command
from rentier.runner.open_games import OpenGames
from rentier.server.location import Location
from rentier.v1.tournament_pb2 import TournamentRecord

CALL = RunOptions(Path("sheet.csv"), seed=1)


def test_a_call_without_the_newer_options_sets_no_newer_field():
    request = request_for(CALL, [SheetEntrant(2, "ann", None, "ann")], {}, {})
    assert {field.name for field, _ in request.terms.ListFields()} == {"format", "rules", "edition", "options"}
    assert not request.backgrounds


def test_regulations_clubs_and_ratings_are_passed_on():
    call = replace(CALL, table_size=3, points=["5, 2,0", "3,0"], tie_breaks="Worth,lot", seeding="rating", unrated=True)
    request = request_for(call, [SheetEntrant(2, "ann", None, "ann (2)", "Rooks", 0.0)], {}, {})
    terms, [background] = request.terms, request.backgrounds
    assert ([list(x.by_place) for x in terms.points], terms.tie_breaks) == ([[3, 0], [5, 2, 0]], ["worth", "lot"])
    assert (terms.regulations.table_size, terms.regulations.seeding, terms.regulations.unrated) == (3, "rating", True)
    assert (background.name, background.club, background.HasField("rating")) == ("ann (2)", "Rooks", True)


def test_a_name_is_looked_for_in_the_bot_column_and_then_among_the_entrants():
    lineup = read_lineup(replace(CALL, programs=["Mine=true", "Cy  Young=true"]), Location(Path("data"), None), [])
    rows = [("ann", "mine"), ("bob", "mine"), ("mine", None), ("cy young", None)]
    entrants = [SheetEntrant(2, name, bot, name) for name, bot in rows]
    assert lineup.assign(entrants) == {"ann": "mine", "bob": "mine", "cy young": "cy young"}


def test_relative_paths_are_anchored_and_nothing_else_is_touched(tmp_path):
    for name in ("bot.py", "run", "my book.bin"):
        Path(name).touch()
    words = read_command("ann", "env run bot.py:Bot '--book=my book.bin' ./run gone.py $HOME '$(id)' *").words
    anchored = [f"{tmp_path}/bot.py:Bot", f"--book={tmp_path}/my book.bin", f"{tmp_path}/run"]
    assert words == [which("env"), "run", *anchored, "gone.py", "$HOME", "$(id)", "*"]


@pytest.mark.parametrize(
    ("command", "missing"),
    [
        ("env LEVEL=3 ./gone", "./gone is not an executable file"),
        ("env PATH=/nowhere sh", "sh is not on the PATH"),
        ("./python -u ann/bot.py", "there is no ann/bot.py"),
        ("env LEVEL=3 ./python ann/bot", "there is no ann/bot"),
        ("./rentier bot gone.py:MyBot", "there is no gone.py"),
        ("./java -Xmx200m -jar target/bot.jar", "there is no target/bot.jar"),
        ("./java -cp ./build Bot", "there is no ./build"),
        ("./java -cp ./build:. Bot", ""),
        ("./python bot.py --write out.py", ""),
        ("./python -m games.js", ""),
        ("./rentier bot buyer", ""),
        ("./docker run image python /bot/bot.py", ""),
    ],
)
def test_a_missing_executable_or_script_is_noticed(command, missing):
    for name in ("python", "rentier", "java", "docker", "bot.py"):
        Path(name).touch(0o755)
    assert read_command("ann", command).missing == missing


def refusal_of(*programs):
    CALL.sheet.write_text("name\nann\nbob\n")
    with pytest.raises(InputError) as refusal:
        run(replace(CALL, programs=programs, data=Path("data"), as_json=True))
    assert not Path("data").exists()
    return str(refusal.value)


def test_every_missing_program_is_named_with_the_way_to_go_on():
    assert refusal_of("ann=./ann/bot", "bob=sh bob/bot.sh") == (
        "The program ann cannot be started, as ./ann/bot is not an executable file. "
        "The program bob cannot be started, as there is no bob/bot.sh. "
        "To go on with ann and bob absent, add --allow-missing."
    )


def test_without_bubblewrap_the_call_is_refused_with_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert re.search("No sandbox .*apt install bubblewrap.*--trust-programs", refusal_of("ann=/bin/sh"))


def test_a_bubblewrap_that_may_make_no_sandbox_is_quoted(monkeypatch, tmp_path):
    Path("bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1")
    Path("bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert re.search("No sandbox .*(No permissions|no user namespace|needs Linux)", refusal_of("ann=/bin/sh"))


def test_a_container_needs_trust():
    Path("docker").touch(0o755)
    assert re.search("needs docker, .*--trust-programs", refusal_of("ann=./docker run --rm image"))


def test_the_no_show_deadline_allows_for_the_queue_unless_it_is_given():
    assert read_clock("", 200).no_show_ms == 260_000
    clock = read_clock("live,decision=0.5,no-show=9", 200)
    assert (clock.decision_ms, clock.bank_ms, clock.no_show_ms) == (500, 300_000, 9000)


def test_a_table_is_in_play_until_its_own_game_is_decided_or_replayed():
    fixtures = OpenGames()

    def after(**fact):
        fixtures.apply(TournamentRecord(**fact))
        return [game.game_id for game in fixtures.games]

    assert after(table_seated={"game_id": "r1"}) == ["r1"]
    assert after(table_decided={"game_id": "r1"}) == []
    assert after(table_seated={"game_id": "r2"}) == ["r2"]
    assert after(table_decided={"game_id": "r1", "ruled": True}) == ["r2"]
    assert after(act={"replay": {"game_id": "r1"}}) == []


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"programs": ["true"]}, "takes NAME=COMMAND"),
        ({"programs": ["ann="]}, "has no command"),
        ({"programs": ["ann=true 'open"]}, "no closing quotation"),
        ({"programs": ["ann=no-such-bot"]}, "is not on the PATH"),
        ({"programs": ["ann=./sheet.csv"]}, "is not an executable file"),
        ({"programs": ["ann=true"], "program_files": ["ann=gone"]}, "there is no 'gone'"),
        ({"programs": ["ann=true"], "program_files": ["sheet.csv"]}, "cannot show"),
        ({"programs": ["ann=cd ann && make"]}, "No shell runs"),
        ({"programs": ["anne=true"]}, "Nobody would play the program anne"),
        ({"programs": ["buyer=true"]}, "already a bot or a program"),
        ({"programs": ["ann=true"], "program_memory": "lots"}, "--program-memory takes"),
        ({"programs": ["ann=true"], "gateway": "there"}, "--gateway takes HOST:PORT"),
        ({"programs": ["ann=true"], "clock": "blitz"}, "no clock called 'blitz'"),
        ({"programs": ["ann=true"], "clock": "bots,bank=soon"}, "--clock takes"),
        ({"clock": "live"}, "start `rentier serve` first"),
        ({"points": ["3,x"]}, "--points takes"),
        ({"points": ["3,0", "2,0"]}, "given twice"),
        ({"tie_breaks": "height"}, "height"),
        ({"seeding": "age"}, "age"),
    ],
)
def test_a_wrong_call_is_refused_before_anything_is_stored(changes, cause):
    CALL.sheet.write_text("name,bot\nann,\nbob,buyer\n")
    with pytest.raises(InputError, match=cause):
        run(replace(CALL, **changes, data=Path("data"), as_json=True))
    assert not Path("data").exists()
