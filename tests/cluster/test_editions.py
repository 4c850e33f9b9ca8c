"""Empire, Here & Now, Anti-Monopoly and City, in every format and on both logs."""

from tests.support.command import answer, write_sheet
from tests.support.size import sized
from tests.support.whole_games import NAMES

FORMATS = ("swiss", "knockout", "league", "duplicate", "championship")


def test_a_seeded_tournament_of_each_edition_ends_alike_on_both_logs_and_audits(rig, tmp_path, monkeypatch):
    """tests/editions/test_formats.py has every pair of an edition and a format, on the embedded log."""
    monkeypatch.chdir(tmp_path)
    rig.start("game auction bank archive notification tournament")
    sheet = write_sheet(tmp_path / "sheet.csv", 4)
    for edition, format_ in zip((*NAMES, "city"), FORMATS, strict=True):
        call = [
            "tournament",
            "run",
            sheet,
            "--edition",
            edition,
            "--format",
            format_,
            "--option",
            f"max_rounds={sized(usual=6, full=12)}",
            "--seed",
            7,
        ]
        assert rig.answer(*call) == answer(*call)
    assert rig.answer("audit", "--all")["ok"]
