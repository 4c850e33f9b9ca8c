import re
from pathlib import Path

import pytest

from rentier.records.logfile import pack
from rentier.v1 import events_pb2 as pb
from tests.support.command import answer, rentier
from tests.support.games import find, play, records_of, reseal

pytestmark = pytest.mark.long  # these start processes

GAME = play(("buyer", "buyer", "cautious"), max_rounds=25)


@pytest.fixture(autouse=True)
def _exported():
    Path("game.rlog").write_bytes(pack(GAME))


def test_the_story_is_filtered_and_a_line_of_it_is_explained():
    whole = answer("log", "game.rlog")["lines"]
    lines = answer("log", "game.rlog", "--player", "ANN", "--kind", "rent,tax", "--round", "5-20")["lines"]
    wanted = [line for line in whole if re.search(r"ann .*\d in (rent|\w+ Tax)", line["text"])]
    assert lines == [line for line in wanted if 5 <= line["round"] <= 20] != []
    rent = next(line for line in lines if "rent" in line["kinds"])
    paid = rent["text"].partition(" in rent")[0]
    told = rentier("explain", "game.rlog", "--at", rent["seq"]).out
    assert f"  {paid}: " in told
    assert "(R12)" in told or "(R13)" in told


def test_a_forged_record_is_named_and_not_explained_away():
    records = records_of(GAME)
    record, paid = find(records, "paid", lambda paid: paid.reason == pb.REASON_RENT)
    paid.amount += 1
    Path("game.rlog").write_bytes(pack(reseal(records)))
    assert f"damaged at record {record.seq}: it says" in rentier("explain", "game.rlog", "--at", record.seq).refusal(1)


def test_a_statement_from_a_file_accounts_for_every_unit():
    books = answer("statement", "game.rlog", "--player", "ann")
    [account] = books["accounts"]
    change = sum(each["received"] - each["paid"] for each in account["totals"])
    cash = answer("show", "game.rlog")["players"]["ann"]["cash"]
    assert (books["certified"], 1500 + change, account["closing"]) == (True, cash, cash)


def test_the_odds_add_up_and_are_certain_at_the_end():
    players = answer("odds", "game.rlog", "--at", 100, "--games", 20, "--seed", 1)["players"]
    assert sum(player["chance"] for player in players) == pytest.approx(1)
    assert all(player["low"] <= player["chance"] <= player["high"] > player["low"] for player in players)
    winner = records_of(GAME)[-1].events[-1].game_ended.ranking[0]
    assert answer("odds", "game.rlog", "--games", 1)["players"][winner]["low"] == 1


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        ("log game.rlog --kind rnt", "There is no kind 'rnt'; the kinds are auction,"),
        ("log game.rlog --round 9-7", "--round takes a round or a span"),
        ("log game.rlog --player zed", "its players are ann, bob, cy"),
        ("explain game.rlog --at 99999", "there is no record 99999"),
        ("odds game.rlog --bots buyer,buyer", "one for each of the 3 seats"),
    ],
)
def test_a_wrong_wish_is_named(call, complaint):
    assert complaint in rentier(*call.split()).refusal()
