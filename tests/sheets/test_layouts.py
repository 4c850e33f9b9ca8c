import pytest

from rentier.reports.sheets.sheet import SheetEntrant

BOTH = [("Ann Reed", "trader"), ("Bob Stone", None)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_separator_and_line_ending_is_read(entrants, separator, end):
    rows = [["name", "bot", "rating"], ["Ann Reed", "trader", '"1,5"'], ["Bob Stone", "", ""]]
    assert entrants(end.join(separator.join(row) for row in rows)) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        "sep=:\nname:bot\nAnn Reed:trader\nBob Stone:\n",
        "Open, spring, 2026, hall B\n\nname;bot\nAnn Reed;trader\nBob Stone;\n",
        "Players,\nName:,Spring Open\nPlayer,Bot\nAnn Reed,trader\nBob Stone,\n",
        ",,,\n,bot,,name\n,TRADER,,Ann Reed\n,,,\n,,,Bob Stone\n",
        "name,bot\nAnn Reed,trader,\nBob Stone\n\x1a",
        "name,bot\nAnn Reed,trader\nName,Bot\nBob Stone,\nTotal,2\n",
        "name,bot\nAnn Reed,trader\nBob Stone,\n\n2 entrants\nExported on 3 March\n",
        'name , bot\n "Ann\u00a0 Reed", trader\u00a0\n\u200bBob Stone\u200e,\u00a0\n',
        "```csv\nname,bot\nAnn Reed,trader\nBob Stone,\n```\n",
        "| name | bot |\n|---|---|\n| Ann Reed | trader |\n| Bob Stone | |\n",
        "name,bot,remark\nAnn Reed,trader,late, maybe\nBob Stone,,yes, no\n",
        "Surname,First name,House bot\nReed,Ann,trader\nStone,Bob,\n",
        "Name,Vorname,Bot\nReed,Ann,trader\nStone,Bob,\n",
        "Name,First name,Bot\nAnn Reed,Ann,trader\nBob Stone,Bob,\n",
        "Name (First),Name (Last),Bot\nAnn,Reed,trader\nBob,Stone,\n",
        "Team name,Name,Bot\nReds,Ann Reed,trader\nReds,Bob Stone,\n",
    ],
)
def test_a_sheet_is_read_however_it_is_laid_out(entrants, text):
    assert entrants(text) == BOTH


@pytest.mark.parametrize("heading", ["NAME", "player_name", "Full Name *", "1. What is your name?", "Name (required)"])
def test_a_heading_is_known_in_other_spellings(entrants, heading):
    assert entrants(f"club,{heading}\nNorth,Ann\n") == [("Ann", None)]


def test_a_single_column_is_a_sheet(entrants):
    assert entrants('Players\nName\nAnn Reed\n"Stone, Bob"\n') == [("Ann Reed", None), ("Stone, Bob", None)]


@pytest.mark.parametrize("name", ['Bob "Rocky" Stone', "#1 Fan", "Sum", "Total Recall", "👩\u200d🎨"])
def test_an_unusual_name_stays_as_typed(entrants, name):
    assert entrants(f"name,bot\n{name},\n") == [(name, None)]


def test_a_row_with_a_bot_is_never_taken_for_a_total(entrants):
    assert entrants("name,bot\nTotal,buyer\n") == [("Total", "buyer")]


def test_accents_are_composed(entrants):
    assert entrants("name\nMu\u0308ller\n") == [("M\u00fcller", None)]


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    found = read('sep=,\nOpen\n\nname,remark\nAnn,"two\nlines"\n\nBob,\n')
    assert found.entrants == (SheetEntrant(4, "Ann", None, "Ann"), SheetEntrant(6, "Bob", None, "Bob"))


def test_whatever_is_left_out_is_noted(read):
    assert read("Open,,\nPlayer,Paid,\nAnn,yes,x\n,no,\nTotal,1,\n").notes == (
        'Took names from column "Player".',
        "There is no bot column, so everyone is an outside player.",
        'Ignored column "Paid".',
        "Skipped row 1 above the header.",
        "Skipped row 4: no name.",
        "Skipped row 5: a total.",
        "Ignored cells without a heading in row 3.",
    )


@pytest.mark.parametrize("column", ["id", "E-mail address"])
def test_namesakes_who_can_be_told_apart_get_unique_public_names(read, column):
    found = read(f"name,{column}\nAnn,a@x.org\nann,b@x.org\nAnn (2),c@x.org\nAnn,d@x.org\n")
    assert [each.name for each in found.entrants] == ["Ann", "ann", "Ann (2)", "Ann"]
    assert [each.public_name for each in found.entrants] == ["Ann", "ann (3)", "Ann (2)", "Ann (4)"]
    assert "x.org" not in repr(found)
