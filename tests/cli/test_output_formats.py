"""No command writes one format under another's ending."""

import json
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from rentier.cli.auditing import events, export, parquet
from rentier.cli.directing.access import DirectorAccess
from rentier.cli.editions import new
from rentier.errors import DamagedLogError, InputError
from rentier.records.event_rows import COLUMNS
from tests.support.command import answer
from tests.support.forks import saved
from tests.support.games import play

GAME = play(("trader", "buyer", "random"), max_rounds=30)


@pytest.fixture(autouse=True)
def _exported(_work_in_an_empty_folder):
    saved(Path("g.rlog"), GAME)


def write_events(name, format_="", kinds=(), sources=("g.rlog",)):
    events.run(sources, events.Extract(False, kinds, Path(name), format_), DirectorAccess())


def write_game(name, format_=""):
    export.run("g", "g.rlog", Path(name), format_, DirectorAccess())


def test_parquet_holds_the_rows_of_json_lines_a_group_at_a_time(monkeypatch):
    monkeypatch.setattr(parquet, "ROWS_IN_A_GROUP", 100)
    write_events("e.PARQUET")
    write_events("e.jsonl")
    wanted = list(map(json.loads, Path("e.jsonl").read_text().splitlines()))
    file = pq.ParquetFile("e.PARQUET")
    assert [row | {"details": json.loads(row["details"] or "{}")} for row in file.read().to_pylist()] == wanted
    assert file.num_row_groups == -(-len(wanted) // 100) > 2


def test_parquet_with_no_rows_still_has_its_columns():
    write_events("e.parquet", kinds=["time_called"])
    table = pq.read_table("e.parquet")
    assert (tuple(table.column_names), table.num_rows) == (COLUMNS, 0)


def test_a_damaged_log_leaves_no_parquet_file(monkeypatch):
    monkeypatch.setattr(parquet, "ROWS_IN_A_GROUP", 100)
    Path("cut.rlog").write_bytes(Path("g.rlog").read_bytes()[:-9])
    with pytest.raises(DamagedLogError):
        write_events("e.parquet", sources=["g.rlog", "cut.rlog"])
    assert sorted(path.name for path in Path().iterdir()) == ["cut.rlog", "g.rlog"]


def test_without_pyarrow_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match="pip install pyarrow"):
        write_events("e.parquet")
    assert not Path("e.parquet").exists()


@pytest.mark.parametrize(
    ("name", "beginning"),
    [("x.html", b"<!doctype"), ("x.jsonl", b'{"game_id"'), ("x.rlog", b"\x89rentier"), ("x.v2", b"\x89rentier")],
)
def test_an_export_goes_by_the_ending(name, beginning):
    write_game(name)
    assert Path(name).read_bytes().lower().startswith(beginning)


@pytest.mark.parametrize(
    ("write", "name", "format_"),
    [
        *((write_events, f"x{ending}", "") for ending in (".json", ".xlsx", ".csv.gz", ".tsv", ".rlog", ".html")),
        (write_events, "x.parquet", "csv"),
        (write_events, "x.csv", "jsonl"),
        (write_events, "x.txt", "parquet"),
        *((write_game, f"x{ending}", "") for ending in (".csv", ".parquet", ".json", ".zip", ".txt")),
        (write_game, "x.rlog", "html"),
        (write_game, "x.toml", "log"),
        (lambda name, _: new.run(Path(name), "classic", False, "", as_json=False), "x.json", ""),
    ],
)
def test_another_formats_ending_is_refused(write, name, format_):
    with pytest.raises(InputError, match=name):
        write(name, format_)
    assert not Path(name).exists()


@pytest.mark.long
def test_the_commands_take_the_format_from_the_ending():
    assert answer("events", "g.rlog", "-o", "e.parquet")["events"] == pq.read_metadata("e.parquet").num_rows
    assert answer("export", "g", "--from", "g.rlog", "-o", "g.toml")["format"] == "scenario"
