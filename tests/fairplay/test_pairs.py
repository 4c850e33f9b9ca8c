import pytest

from benchmarks.fair_play.event import FORMATS, Setting
from benchmarks.fair_play.score import Score, score
from rentier.reports.fairplay.report import report_on
from rentier.reports.fairplay.scan import summarise
from rentier.rules import Bundle, End, Offer, Reject
from tests.fairplay.tables import ANN, BOB, CY, DEE, ORIENTAL, Table

RIVALS = [("bob", "cy", "dee"), ("eve", "fay", "gus"), ("hal", "ida", "jo")]


def anns_games(events="ttt"):
    return [Table(f"{event}-{n + 1}-1", ("ann", *RIVALS[n])) for n, event in enumerate(events)]


def report(tables):
    return report_on(summarise(table.entries) for table in tables)


def overpay(table):
    table.auction(ANN, (2, 4), [(ANN, 100), (BOB, 110), (CY, 100), (DEE, 100)])
    return table.trade(ANN, BOB, Bundle(cash=700), Bundle([ORIENTAL]))


def test_a_careful_player_who_favours_one_rival_is_flagged_with_them():
    tables = anns_games()
    seq = overpay(tables[0])
    found = report(tables)
    [pair] = found.pairs
    assert (pair.event, pair.players, pair.games) == ("t", ("ann", "bob"), 1)
    assert [(x.game, x.seqs, x.value) for x in pair.findings] == [("t-1-1", (seq,), 600)]
    assert found.lopsided == ()


def test_a_player_who_overpays_everybody_is_only_listed_as_lopsided():
    tables = anns_games()
    for table in tables:
        overpay(table)
    found = report(tables)
    assert found.pairs == ()
    assert [(x.giver, x.taker, x.value) for x in found.lopsided] == [("ann", x[0], 600) for x in RIVALS]


def test_offers_that_others_turned_down_show_the_same_weakness():
    tables = anns_games()
    overpay(tables[0])
    for table in tables[1:]:
        table.auction(ANN, (2, 4), [(ANN, 100), (BOB, 110), (CY, 100), (DEE, 100)])
        table.play(ANN, Offer(BOB, Bundle(cash=700), Bundle([ORIENTAL])))
        table.play(BOB, Reject())
    assert report(tables).pairs == ()


def test_a_namesake_in_another_event_is_somebody_else():
    tables = anns_games("tuv")
    for table in tables:
        overpay(table)
    assert [(pair.event, pair.players) for pair in report(tables).pairs] == [
        (event, ("ann", rivals[0])) for event, rivals in zip("tuv", RIVALS, strict=True)
    ]


@pytest.mark.parametrize(("usual_bid", "flagged"), [(200, [("ann", "bob")]), (None, [])])
def test_passing_is_odd_only_in_one_who_usually_bids(usual_bid, flagged):
    tables = anns_games()
    tables[0].auction(ANN, (2, 3), [(ANN, None), (BOB, 220), (CY, 200), (DEE, 200)])
    tables[0].play(ANN, End())
    for table in tables[1:]:
        table.auction(ANN, (2, 3), [(ANN, usual_bid), (BOB, 220), (CY, 200), (DEE, 200)])
    tables[0].auction(BOB, (2, 4), [(ANN, 100), (BOB, 100), (CY, 110), (DEE, 100)])
    assert [pair.players for pair in report(tables).pairs] == flagged


@pytest.mark.long
def test_nine_in_ten_planted_pairs_are_found_and_under_two_in_a_hundred_honest_ones_flagged():
    settings = [Setting(way, format_, 201) for way in ("pawn", "bailout") for format_ in FORMATS]
    total = sum(map(score, settings), Score())
    assert total.planted - total.idle >= 8
    assert total.found >= 0.9 * (total.planted - total.idle)
    assert total.flagged <= 0.02 * total.honest
