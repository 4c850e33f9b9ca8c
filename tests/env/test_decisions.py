"""Parquet files of decisions and of events, as DuckDB reads them."""

import json
import re
import sys
from pathlib import Path

import duckdb
import pytest

from rentier.bots import Buyer
from rentier.cli.auditing import events
from rentier.cli.directing.access import DirectorAccess
from rentier.env import Encoding, PolicyBot
from rentier.env.decisions import decision_rows
from rentier.errors import DamagedLogError, InputError
from rentier.records.replay import events_of
from rentier.rules import Bid, Bundle, Offer, Resign, load_edition
from tests.env.playing import CLUB, MECHANICS
from tests.support.command import ROOT, answer
from tests.support.forks import saved
from tests.support.games import find, play, records_of, reseal


@pytest.fixture(autouse=True)
def _work_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name="d.parquet", kinds=(), decisions=True):
    events.run(["g.rlog"], events.Extract(False, kinds, Path(name), "", decisions), DirectorAccess())


def query(sql):
    with duckdb.connect() as database:
        return database.execute(sql).fetchall()


def test_duckdb_reads_what_a_hosted_policy_saw_and_did():
    calls = []

    class Noting(PolicyBot):
        players = 3

        def act(self, observation, mask, view):
            legal = mask.nonzero()[0].tolist()
            calls.append((view.waiting, observation.tolist(), legal, view.random.choice(legal[:6])))
            return calls[-1][-1]

    game = play(("trader", Noting, "buyer"), max_rounds=8)
    saved(Path("g.rlog"), game)
    write()
    columns = "decision, observation, legal_actions, action"
    assert query(f"SELECT {columns} FROM 'd.parquet' WHERE player = 'bob' AND exact ORDER BY index") == calls
    assert "auction" in {call[0] for call in calls}
    ranking = events_of(records_of(game)[-1])[-1].ranking
    assert query("SELECT DISTINCT place, seat FROM 'd.parquet' ORDER BY place") == list(enumerate(ranking, 1))

    write("e.parquet", decisions=False)
    rolls = query("SELECT count(DISTINCT seq) FROM 'e.parquet' WHERE command = 'roll'")
    assert rolls == query("SELECT count(*) FROM 'd.parquet' WHERE action_name = 'roll'") != [(0,)]


def test_a_command_that_is_no_action_is_kept_beside_the_nearest():
    class Odd(Buyer):
        def on_buy(self, view):
            return None

        def on_auction(self, view):
            return Bid(view.squares[view.auction.square].price + 1)

        def on_end(self, view):
            if len(view.me.deeds) >= 2:
                return Resign() if view.me.offers_made else Offer(1, Bundle(view.me.deeds), Bundle(cash=7))
            raise ZeroDivisionError

    rows = [row for row in decision_rows(records_of(play((Odd, "cautious"), max_rounds=9))) if row["seat"] == 0]
    found = {json.loads(row["command"])["kind"]: (row["action_name"], row["exact"], row["default"]) for row in rows}
    assert found["bid"] == ("bid 100%", False, False)
    assert found["offer"] == found["resign"] == (None, False, False)
    assert found["end"] == ("end", True, True)
    assert json.loads(rows[-2]["command"])["get"]["cash"] == 7


def test_an_unfinished_game_has_no_places():
    rows = decision_rows(records_of(play(max_rounds=2))[:5])
    assert {row["place"] for row in rows} == {None}


@pytest.mark.long
@pytest.mark.parametrize("edition", [*map(load_edition, MECHANICS), CLUB], ids=lambda edition: edition.name)
def test_only_bids_offers_and_resignations_lack_an_exact_action(edition):
    game = play(("random", "trader", "random"), "classic", edition=edition, max_rounds=30)
    rows, names = decision_rows(records_of(game)), Encoding(edition, 3).actions
    assert {json.loads(row["command"])["kind"] for row in rows if not row["exact"]} <= {"bid", "offer", "resign"}
    taken = [row for row in rows if row["action"] is not None]
    assert taken
    assert all(row["action"] in row["legal_actions"] and names[row["action"]] == row["action_name"] for row in taken)


def test_a_log_that_breaks_the_rules_leaves_no_file():
    records = records_of(play(max_rounds=2))
    find(records, "paid")[1].amount += 1
    saved(Path("g.rlog"), reseal(records))
    with pytest.raises(DamagedLogError, match="the rules give"):
        write()
    assert not Path("d.parquet").exists()


@pytest.mark.parametrize(
    ("call", "words"),
    [({"name": "d.csv"}, "only as Parquet"), ({"name": "-"}, "-o FILE"), ({"kinds": ["paid"]}, "--kind")],
)
def test_an_option_that_does_not_fit_is_refused(call, words):
    with pytest.raises(InputError, match=words):
        write(**call)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(InputError, match="extra `env`"):
        write()


@pytest.mark.long
def test_simulate_and_events_write_the_same_rows_and_the_manuals_query_runs():
    call = ("simulate", "--bots", "trader,random", "--games", "3", "--option", "max_rounds=10", "--seed", "1")
    answer(*call, "--save", "games", "--decisions", "decisions.parquet")
    written = answer("events", *sorted(Path("games").iterdir()), "--decisions", "-o", "d.parquet")
    rows = query("FROM 'decisions.parquet' ORDER BY game, index")
    assert rows == query("FROM 'd.parquet' ORDER BY game, index")
    assert (written["games"], written["decisions"]) == (3, len(rows))
    [sql] = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/environment.md").read_text(encoding="utf-8"), re.DOTALL)
    assert {decision: exact for decision, _, exact in query(sql)}["buy"] == 1
