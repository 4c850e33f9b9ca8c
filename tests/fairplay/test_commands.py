import pickle

import pytest

from rentier.cli.auditing.survey import survey
from rentier.errors import DamagedLogError
from rentier.records.logfile import pack
from rentier.reports.fairplay.scan import summarise
from rentier.rules import Bundle
from tests.fairplay.tables import ANN, BOB, ORIENTAL, Table
from tests.support.command import answer, rentier, write_sheet

pytestmark = pytest.mark.long  # these start processes


@pytest.fixture
def gift(tmp_path):
    table = Table(names=("ann", "[b]bob\x1b", "cy", "dee"))
    table.buy(ANN, (2, 4))
    table.trade(BOB, ANN, Bundle(cash=900), Bundle([ORIENTAL]))
    (path := tmp_path / "gift.rlog").write_bytes(pack(table.entries))
    return path


def test_a_flagged_pair_comes_with_a_record_that_explain_opens(gift):
    run = rentier("fair-play", gift)
    assert run.status == 0
    assert "1. [b]bob\\x1b and ann: score" in run.out
    assert "`rentier explain t-1-1 --at 5`" in run.out
    assert "900" in rentier("explain", gift, "--at", 5).out


def test_a_player_narrows_the_report(gift):
    [pair] = answer("fair-play", gift, "--player", "ANN")["pairs"]
    assert [(x["kind"], x["seqs"], x["value"]) for x in pair["findings"]] == [("trade", [5], 800)]
    assert answer("fair-play", gift, "--player", "cy")["pairs"] == []
    assert rentier("dice", gift, "--player", "zed").refusal() == "Nobody called 'zed' played in these games."


def test_damage_names_the_game_in_a_sentence_that_can_leave_a_worker():
    table = Table()
    table.buy(ANN, (2, 4))
    del table.entries[1]
    with pytest.raises(DamagedLogError) as raised:
        list(survey(summarise, [table.entries], jobs=1))
    assert str(pickle.loads(pickle.dumps(raised.value))).startswith("Game t-1-1 is damaged at record 1: ")


def test_the_rotations_of_a_duplicate_table_share_their_dice(tmp_path):
    sheet, data = write_sheet(tmp_path / "sheet.csv", 2), ("--data", tmp_path / "data")
    answer("tournament", "run", sheet, "--format", "duplicate", "--rounds", 1, "--seed", 1, *data)
    dice = answer("dice", "--all", *data)
    thrown = sum(line["throws"] for line in dice["players"])
    assert dice["games"] == 2
    assert thrown / 2 <= dice["events"][0]["throws"] == thrown - dice["repeated"] < thrown
