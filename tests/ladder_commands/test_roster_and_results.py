"""A roster's ids come back in the results as they were written."""

import csv
import io

import pytest
from openpyxl import load_workbook

from rentier.errors import InputError
from rentier.reports.ladder.results import line_of, results_file
from rentier.reports.ladder.roster import read_uploaded_roster
from rentier.v1 import ladder_pb2 as api
from rentier.v1.ladder_log_pb2 import ProgramFailure

SHEET = "Student ID,Name,Email,Bot\n007,Ann,ann@example.org,mine.py\nAb-12,=Bo,,\n=1+1,Cy,,\n,Di,,\n"


def roster_of(text, *columns):
    return read_uploaded_roster("class.csv", text.encode(), columns)


def results(ending):
    entrants = [api.RosterEntrant(row=row) for row in roster_of(SHEET).rows]
    return results_file(ending, api.GetRosterResponse(entrants=entrants))


def test_a_roster_keeps_its_ids_as_written_and_ignores_a_bot_column():
    roster = roster_of(SHEET)
    assert [row.roster_id for row in roster.rows] == ["007", "Ab-12", "=1+1", ""]
    assert roster.rows[0] == api.RosterRow(name="Ann", roster_id="007", email="ann@example.org")
    assert roster.notes == ('Ignored column "Bot".', "There is no id in row 5.")


def test_somebody_who_signed_up_twice_keeps_the_id_that_one_row_has():
    [row] = roster_of("id,name,email\n,Ann,a@example.org\n0042,Ann,a@example.org\n").rows
    assert row.roster_id == "0042"


@pytest.mark.parametrize(
    ("text", "columns", "cause"),
    [
        ("id,name\n07,Ann\n7,Bo\n", [], 'rows 2 and 3 have the same id, "07"'),
        (SHEET, ["club=Bot"], "for one of name, first, last, id, email"),
    ],
)
def test_a_roster_is_refused_with_the_cause(text, columns, cause):
    with pytest.raises(InputError, match=cause):
        roster_of(text, *columns)


def test_csv_has_ids_that_match_the_roster_and_no_formula():
    rows = list(csv.DictReader(io.StringIO(results(".csv").decode("utf-8-sig"))))
    assert [(row["id"], row["name"]) for row in rows] == [
        ("007", "Ann"),
        ("Ab-12", "'=Bo"),
        ("'=1+1", "Cy"),
        ("", "Di"),
    ]


def test_a_workbook_has_ids_as_text():
    cells = [row[0] for row in load_workbook(io.BytesIO(results(".xlsx"))).active.iter_rows(min_row=2, max_row=4)]
    assert [(cell.value, cell.data_type) for cell in cells] == [("007", "s"), ("Ab-12", "s"), ("=1+1", "s")]


def good(failed_games):
    crash = ProgramFailure(detail="exited with status 1")
    state = api.VERSION_STATE_ACCEPTED
    return api.Version(version=5, submission=1, state=state, games=40, failed_games=failed_games, last_failure=crash)


BAD = api.Version(version=6, submission=2, state=api.VERSION_STATE_FAILED, reason="It does not build.")
CRASHES = "Submission 1 failed in {} of 40 games. In the last of those it exited with status 1."


@pytest.mark.parametrize(
    ("entrant", "status", "problem"),
    [
        ({}, "not submitted", ""),
        ({"latest": api.Version(version=5, state=api.VERSION_STATE_PENDING)}, "in trial", ""),
        ({"latest": BAD}, "failed", "Submission 2 failed its trial. It does not build."),
        ({"latest": BAD, "chosen": good(0)}, "playing", "Submission 2 failed its trial. It does not build."),
        ({"latest": good(4), "chosen": good(4)}, "playing", CRASHES.format(4)),
        ({"latest": good(5), "chosen": good(5)}, "failing", CRASHES.format(5)),
        ({"latest": good(0), "disqualified": True}, "disqualified", ""),
    ],
)
def test_the_results_say_who_fails_and_why(entrant, status, problem):
    line = line_of(api.RosterEntrant(**entrant))
    assert (line["status"], line["problem"], line["ladder_rank"]) == (status, problem, None)
