"""A ladder's file of settings, and the request that it makes."""

import re
from pathlib import Path

import pytest

from rentier.cli.directing.file_reading import read_event_file
from rentier.cli.ladders.acts import deadline_ms
from rentier.cli.ladders.creating import request_for
from rentier.cli.ladders.settings_file import LadderFile
from rentier.errors import InputError
from rentier.v1.ladder_log_pb2 import LadderSettings

EVERYTHING = """
name = "CS 101"
roster = "class.csv"
open_to_code = true
private = true
deadline = 2999-03-01T23:59:00Z
Submissions-per-day = 5
cores = 3
enough_games = 70
final_rounds = 9
table_size = 3
rules = "short"
edition = "london"
house_bots = ["buyer", "trader"]
columns = { id = "Login" }
options = { double_go = true }
clock = { bank = "30s" }
limits = { memory_mb = 256, cpu_s = 20, build_s = 60 }
"""


def request_of(text, name="", roster=None):
    path = Path("course/ladder.toml")
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    Path("course/class.csv").write_text("Student ID,Name,Login\n1,Ann,AR07\n")
    return request_for(read_event_file(LadderFile, path, "", "", []), path, name, roster, None, [])


def test_every_setting_reaches_the_request():
    request = request_of(EVERYTHING)
    assert request.settings == LadderSettings(
        deadline_ms=32_477_327_940_000,
        submissions_per_day=5,
        cores=3,
        table_size=3,
        final_rounds=9,
        enough_games=70,
        limits={"memory_mb": 256, "cpu_s": 20, "build_s": 60},
        open_to_code=True,
    )
    setup = request.setup
    assert (setup.name, setup.rules, setup.edition, setup.private) == ("CS 101", "short", "london", True)
    assert (setup.bots, setup.options, setup.clock.bank_ms) == (["buyer", "trader"], ["double_go=true"], 30_000)
    assert [(row.name, row.roster_id) for row in request.roster] == [("Ann", "AR07")]


def test_the_settings_name_the_ladder_and_its_roster_does_not():
    plain = request_of('name = "A"').request_id
    assert request_of('name = "B"', name="A", roster=Path("course/class.csv")).request_id == plain
    assert request_of('name = "A"\ncores = 1').request_id != plain


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("quota = 3", "quota is not a setting; did you mean submissions_per_day?"),
        ("cpu_s = 3", "cpu_s belongs under [limits]."),
        ("[limits]\ncores = 3", "limits.cores belongs at the top of the file"),
        ("[options]\ncores = 3", "options.cores belongs at the top of the file"),
        ("seed = 3", "seed is not a setting"),
        ("submissions_per_day = 0", "submissions_per_day must be at least 1."),
        ("house_bots = []", "house_bots must not be empty."),
        ('[limits]\nmemory_mb = "1G"', "limits.memory_mb must be a whole number."),
        ("deadline = 2999-03-01", "deadline must be a date and a time"),
        ("deadline = 2020-03-01T10:00:00", "is past."),
    ],
)
def test_a_mistake_is_refused_with_its_cause(line, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        request_of(f'name = "A"\n{line}\n')


def test_only_the_word_now_ends_submissions_at_once():
    assert (deadline_ms("x", "Now"), deadline_ms("x", "none")) == (1, 0)
    with pytest.raises(InputError, match="is past; `rentier ladder deadline x now`"):
        deadline_ms("x", "2020-03-01 23:59")
