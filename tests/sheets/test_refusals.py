import random

import pytest

from rentier.reports.sheets import limits


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the sheet is empty"),
        ("\ufeff \n,,\n", "the sheet is empty"),
        ("name,bot\n", "there are no entrants under the header in row 1"),
        ("Ann,buyer\nBob,buyer\n", "a name column is needed"),
        ("name,Full name\nAnn,Ann Reed\n", 'columns 1 ("name") and 2 ("Full name") could each be the name column'),
        ("Ann,buyer\nname,bot\nBob,buyer\n", "row 1 looks like an entrant but is above the header in row 2"),
        ("name,bot\nAnn,\nbot,name\n", "row 3 is a second header"),
        ("name,email\nAnn,a@x.org\nemail,name\n", "row 3 is a second header"),
        ("name,bot\n,buyer\n", "row 2 has a bot but no name"),
        ("name,email\n,a@x.org\n", "row 2 has no name"),
        ("name,bot\nAnn,tradr\n", '(did you mean "trader"?); use one of buyer, cautious, random, trader,'),
        ("name,bot\nAnn,mine.py:Bot\n", "a sheet never names code to run"),
        ("name\nAnn\nBob\nANN\n", "rows 2 and 4 have the same name"),
        ("name,id\nAnn,1\nAnn,2\nAnn,01\n", "rows 2 and 4 have the same name"),
        ("name,id\nAnn,1\nAnn,\n", "rows 2 and 3 have the same name"),
        ("name\nAnn\x1b[0m\n", "row 2 has the control character U+001B"),
        ("name\nAnn\0Reed\n", "line 2 has a zero byte"),
        ('name\n"Ann\nReed"\n', "row 2 has a line break in the name"),
        ("name\n" + "a" * 101, "row 2 has a name of 101 characters, over the limit of 100"),
        ('name,remark\nAnn,"late\nBob,\n', "line 2 has an unclosed quote"),
        ('name,remark\nAnn,"late\nBob,"early"\nCy,\n', "line 2 has an unclosed quote"),
        ('name,bot,remark\nAnn,,"late\nBob,buyer,\nCy,,6"\n', "row 2 has an unclosed quote that swallows"),
        pytest.param('name\nAnn\n"Bob\n' + "Cy\n" * 50_000, "line 3 has an unclosed quote", id="long quote"),
        ('name\nAnn\n"Rocky" Stone\n', "line 3 has an unclosed quote, or text after a closing quote"),
        ('sep=;\nname;note\nAnn;"a\nb"\n"Bob" ;\n', "line 5 has an unclosed quote, or text after a closing quote"),
        ("name,bot\nReed, Ann,buyer\n", "row 2 has 3 cells but the header has 2"),
        ("name,club\nReed, Ann,\n", "row 2 has 3 cells but the header has 2"),
        ("name\nAnn;buyer\n", "row 2 has 2 cells but the header has 1"),
        ("name,bot\nAnn,buyer\nBob;buyer\n", "row 3 separates its cells differently"),
        pytest.param(random.Random(1).randbytes(3000), "line 1 is not UTF-8", id="binary"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "an old .xls workbook"),
        (b"PK\x03\x04 and no more", "the workbook is damaged"),
    ],
)
def test_one_problem_is_one_line_with_the_file_and_the_cause(refusal, content, cause):
    message = refusal(content)
    assert message.startswith("sheet.csv: ")
    assert cause in message
    assert "\n" not in message


def test_a_path_that_is_no_file_is_refused(refusal, tmp_path):
    (tmp_path / "folder").mkdir()
    assert refusal(tmp_path / "gone.csv") == "gone.csv: there is no such file."
    assert refusal(tmp_path / "folder") == "folder: this is a folder, not a sheet."
    assert "the file cannot be read" in refusal(tmp_path / ("a" * 300))


def test_all_bad_rows_are_reported_at_once_in_order(refusal):
    lines = refusal("name,bot\nAnn,\n,buyer\nann,\nBob,x\n").splitlines()
    assert [line[:22] for line in lines] == [
        "sheet.csv has 3 proble",
        "  rows 2 and 4 have th",
        "  row 3 has a bot but ",
        "  row 5 names the unkn",
    ]


def test_a_long_list_of_problems_is_cut_short(refusal):
    assert refusal("name,bot\n" + ",buyer\n" * 50).splitlines()[20:] == [
        "  row 21 has a bot but no name.",
        "  and 30 more.",
    ]


def test_an_address_in_the_wrong_column_is_not_shown(refusal):
    assert 'unknown bot "…@…"' in refusal("name,bot,email\nAnn,ann@x.org\n")


def test_a_file_over_the_size_limit_is_refused(refusal, tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(32 * 1024 * 1024 + 1)
    assert refusal(tmp_path / "big.csv") == "big.csv: the file is over the limit of 32 MB."


def test_the_limit_on_entrants_is_exact(entrants, refusal, monkeypatch):
    monkeypatch.setattr(limits, "ENTRANTS", 2)
    assert len(entrants("name\nAnn\nBob\n")) == 2
    assert refusal("name\nAnn\nBob\nCy\n") == "sheet.csv: the sheet is over the limit of 2 entrants."
