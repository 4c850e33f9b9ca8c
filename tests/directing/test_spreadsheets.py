import csv

from openpyxl import load_workbook

from rentier.cli.directing.spreadsheets import write

MISTAKABLE = ["=1+1", "+x", "-x", "@x", "007", "1e5", "TRUE", "1/2", "Mar 3", "#N/A", "5 pm", "12:30"]
PLAIN = ["Žydrūnė", "May", "bot 7", 'a;"b"', "127.0.0.1:41377", "[::1]:7600"]
GRIDS = {"Names": [["name", "points"], *([name, 3] for name in MISTAKABLE + PLAIN)]}


def test_a_workbook_holds_every_name_as_text(tmp_path):
    write(tmp_path / "a.xlsx", GRIDS, None)
    rows = load_workbook(tmp_path / "a.xlsx")["Names"].iter_rows(min_row=2)
    assert [(x.value, x.data_type, y.value) for x, y in rows] == [(name, "s", 3) for name in MISTAKABLE + PLAIN]


def test_csv_guards_only_the_names_that_a_spreadsheet_would_mistake(tmp_path):
    write(tmp_path / "a.csv", GRIDS, None)
    names = [row[0] for row in csv.reader((tmp_path / "a.csv").read_text("utf-8").splitlines())]
    assert names[1:] == [f"'{name}" for name in MISTAKABLE] + PLAIN
    assert names[0].startswith("\ufeff")
