import csv
import json
from collections import Counter
from pathlib import Path

import pytest

from rentier.cli.auditing.targets import each_game
from rentier.cli.directing.access import DirectorAccess
from rentier.errors import DamagedLogError
from rentier.records.event_rows import COLUMNS
from rentier.records.logfile import pack, pack_tournament
from tests.support.command import ROOT, answer, rentier
from tests.support.games import KEY, play, records_of
from tests.support.hosting import application
from tests.support.tournaments import host

pytestmark = pytest.mark.long  # these start processes

REQUEST = application(4, rounds=3, max_rounds=15)
REQUEST.entrants[0].name, REQUEST.entrants[1].name = '=cmd|"x", y', "Zoë\x1b[2J"
STREAMS = host(REQUEST)


@pytest.fixture(autouse=True)
def _exported():
    Path("t.rlog").write_bytes(b"".join(pack_tournament(STREAMS)))


def test_a_hosted_tournament_is_exported_whole_and_audits_anywhere(hosted):
    id_, games = hosted.result["id"], [table["game"] for table in hosted.result["tables"]]
    written = answer("export", id_, "-o", "t.rlog")
    assert (written["finished"], written["games"], written["bytes"]) == (True, 6, Path("t.rlog").stat().st_size)
    stored, filed = answer("audit", id_), answer("audit", "t.rlog", "--data", "nowhere")
    assert [game["id"] for game in filed["games"]] == [game["id"] for game in stored["games"]] == games
    assert filed["tournaments"] == [stored["tournaments"][0] | {"file": "t.rlog"}]
    answer("export", games[4], "--from", "t.rlog", "-o", "out.rlog", "--data", "nowhere")
    assert answer("audit", "out.rlog")["games"] == [filed["games"][4] | {"file": "out.rlog"}]


def test_the_key_is_printed_or_pinned():
    key = KEY.public.hex()
    assert f"Sealed by the host key {key}, which comes from the log itself" in rentier("audit", "t.rlog").out
    assert f"{key}, as given" in rentier("audit", "t.rlog", "--key", "0" * 64, "--key", key.upper()).out
    failed = rentier("audit", "t.rlog", "--key", "0" * 64)
    assert (failed.status, f"at record 0: it names the host key {key}" in failed.out) == (1, True)
    assert "64 hex digits" in rentier("audit", "t.rlog", "--key", "abc").refusal()


def test_a_game_in_play_passes_only_a_partial_audit_which_leaves_its_dice_unchecked():
    Path("g.rlog").write_bytes(pack(play(max_rounds=9)[:20]))
    assert rentier("audit", "g.rlog").status == 1
    [game] = answer("audit", "g.rlog", "--partial")["games"]
    assert (game["ok"], game["finished"], "dice are unchecked" in game["notes"][0]) == (True, False, True)


def test_the_rows_hold_every_event_and_add_up_to_each_players_worth():
    rows = [json.loads(line) for line in rentier("events", "t.rlog").out.splitlines()]
    assert len(rows) == sum(len(record.events) for game in STREAMS[1:] for record in records_of(game))
    assert {tuple(row) for row in rows} == {COLUMNS}
    game, cash = rows[0]["game"], Counter()
    for row in (row for row in rows if (row["game"], row["kind"]) == (game, "paid")):
        cash.update({row["player"]: -row["amount"], row["other_player"]: row["amount"]})
    answer("export", game, "--from", "t.rlog", "-o", "g.rlog")
    assert {name: x["cash"] - 1500 for name, x in answer("show", "g.rlog")["players"].items()}.items() <= cash.items()
    page = (ROOT / "docs/auditing.md").read_text()
    assert [column for column in COLUMNS if f"`{column}`" not in page] == []


def test_as_csv_a_name_stays_text():
    assert answer("events", "t.rlog", "./t.rlog", "--kind", "turn_began", "-o", "e.csv")["games"] == 3
    with Path("e.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["player"] for row in rows} == {'\'=cmd|"x", y', "Zoë\x1b[2J", "bot 2", "bot 3"}
    assert {(row["kind"], json.loads(row["details"])["round"] == int(row["round"])) for row in rows} == {
        ("turn_began", True)
    }


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("events t.rlog --kind rent", "no kind of event 'rent'"),
        ("events t.rlog -o t.rlog", "one of the logs that are read"),
        ("export a-1-1 --from t.rlog -o t.rlog", "one of the logs that are read"),
        ("show t.rlog", "holds a tournament"),
        ("export a-9-9 --from t.rlog -o x", "holds no game 'a-9-9'"),
        ("audit t.rlog --receipts t.rlog.receipts", "no file or folder"),
    ],
)
def test_a_mistake(call, cause):
    assert cause in rentier(*call.split()).refusal()


@pytest.mark.parametrize(
    ("length", "cause"), [(11, "holds no records"), (500, "t.rlog is damaged"), (-99, "-3-1 is damaged")]
)
def test_a_cut_file_is_not_taken_for_fewer_games(length, cause):
    Path("t.rlog").write_bytes(Path("t.rlog").read_bytes()[:length])
    with pytest.raises(DamagedLogError, match=cause):
        list(each_game(["t.rlog"], False, DirectorAccess()))
