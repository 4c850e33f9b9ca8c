"""Empire, Here & Now, Anti-Monopoly and City, hosted in every format."""

import pytest

from tests.support.command import answer, write_sheet
from tests.support.whole_games import NAMES


@pytest.mark.long
@pytest.mark.parametrize("edition", NAMES)
def test_a_tournament_in_each_format_ends_audits_and_has_a_fair_play_report(edition, tmp_path):
    sheet, data = write_sheet(tmp_path / "sheet.csv", 5), ("--data", tmp_path / "data")
    ids = []
    for format_ in ("swiss", "knockout", "league", "duplicate", "championship"):
        options = "--edition", edition, "--format", format_, "--option", "max_rounds=12", "--seed", 1
        result = answer("tournament", "run", sheet, *options, *data)
        assert len(result["standings"]) == 5
        ids.append(result["id"])
    audit = answer("audit", *ids, *data)
    assert (audit["ok"], len(audit["tournaments"])) == (True, 5)
    assert answer("fair-play", "--all", *data)["games"] == len(audit["games"])
