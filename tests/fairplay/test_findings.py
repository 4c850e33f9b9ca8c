import pickle
from dataclasses import replace

import pytest

from rentier.reports.fairplay.report import report_on
from rentier.reports.fairplay.scan import summarise
from rentier.rules import Bundle, Buy, End, Mortgage, Offer, Reject, Resign, Roll, load_edition
from rentier.v1.game_pb2 import CAUSE_REMOVED, CAUSE_TIMEOUT
from tests.fairplay.tables import ANN, BOB, CONNECTICUT, CY, DEE, ORIENTAL, READING, VERMONT, Table


def gains(table):
    return {(x.kind, x.giver, x.taker): x.value for x in summarise(table.entries).findings if x.value}


def with_the_light_blues_split(**options):
    """bob has two of them, and ann, who is on turn, has the third."""
    table = Table(**options)
    for seat, throw in enumerate([(4, 5), (2, 4), (3, 5), (2, 3)]):
        table.buy(seat, throw)
    table.play(ANN, Roll(), (5, 6))
    table.play(ANN, End())
    table.trade(BOB, CY, Bundle(cash=table.state.board.squares[VERMONT].price * 3 // 2), Bundle([VERMONT]))
    return table


def test_a_deed_given_away_is_found_with_its_record_and_figures():
    table = Table()
    table.buy(ANN, (2, 4))
    seq = table.trade(BOB, ANN, Bundle(cash=10), Bundle([ORIENTAL]))
    [finding] = summarise(table.entries).findings
    assert (finding.game, finding.giver, finding.taker, finding.seqs) == ("t-1-1", "ann", "bob", (seq,))
    assert finding.sentence == "ann traded Oriental Avenue to bob for 10 in cash: about 90 short of an even deal."


def test_a_finding_is_in_the_editions_money():
    table = Table(edition=replace(load_edition(), money="£{}", money_times=10_000))
    table.buy(ANN, (2, 4))
    table.trade(BOB, ANN, Bundle(cash=10), Bundle([ORIENTAL]))
    [finding] = summarise(table.entries).findings
    assert finding.sentence.endswith("for £100k in cash: about £900k short of an even deal.")
    assert finding.value == 90


@pytest.mark.parametrize(("throw", "kinds"), [((4, 5), set()), ((1, 3), {"sacrifice"})])
def test_mortgaging_is_no_sacrifice_while_a_rent_may_be_claimed_from_the_player(throw, kinds):
    table = Table(names=("ann", "bob"), rent="claimed")
    table.buy(ANN, (2, 3))
    table.buy(BOB, (2, 4))
    table.buy(ANN, (4, 6))
    table.play(BOB, Roll(), throw)
    table.play(BOB, Mortgage(ORIENTAL))
    table.play(BOB, End())
    table.play(ANN, Roll(), (2, 3))
    table.play(ANN, End())
    assert {finding.kind for finding in summarise(table.entries).findings} == kinds


@pytest.mark.parametrize(("goal", "found"), [(1700, {}), (1701, {("auction", "ann", "bob"): 99})])
def test_passing_is_no_favour_within_one_salary_of_winning_a_race(goal, found):
    table = Table(names=("ann", "bob"), edition=replace(load_edition(), mechanics=("first_to",), winning_cash=goal))
    table.auction(ANN, (2, 4), [(ANN, None), (BOB, 100)])
    assert gains(table) == found


@pytest.mark.parametrize(("cash", "found"), [(120, {("trade", "ann", "bob"): 259}), (500, {})])
def test_the_last_street_of_a_group_is_worth_more_than_its_price(cash, found):
    table = with_the_light_blues_split()
    table.trade(BOB, ANN, Bundle(cash=cash), Bundle([CONNECTICUT]))
    assert gains(table) == found


def test_values_come_from_the_edition_in_the_log():
    classic = load_edition()
    dear = [replace(x, price=x.price * 10, rents=tuple(rent * 10 for rent in x.rents)) for x in classic.squares]
    edition = replace(classic, squares=(*dear[:21], dear[30]), cards=tuple(x for x in classic.cards if x.square < 21))
    table = with_the_light_blues_split(edition=edition, start_cash=15000)
    table.trade(BOB, ANN, Bundle(cash=1200), Bundle([CONNECTICUT]))
    assert gains(table) == {("trade", "ann", "bob"): 2587}


def test_small_favours_add_up():
    table = Table()
    table.buy(ANN, (2, 4))
    first = table.trade(BOB, ANN, Bundle(cash=80), Bundle([ORIENTAL]))
    second = table.trade(BOB, ANN, Bundle([ORIENTAL]), Bundle(cash=130))
    [finding] = summarise(table.entries).findings
    assert (finding.value, finding.seqs) == (50, (second, first))


def test_an_offer_that_is_turned_down_gives_nothing():
    table = Table()
    table.buy(ANN, (2, 4))
    table.play(BOB, Offer(ANN, Bundle(cash=900), Bundle([ORIENTAL])))
    table.play(ANN, Reject())
    assert gains(table) == {}


def test_an_auction_left_to_a_rival_is_found_unless_the_pass_was_a_timeout():
    table = Table()
    table.auction(ANN, (2, 3), [(ANN, None), (BOB, 200), (CY, None), (DEE, 49)], lapses=[(CY, CAUSE_TIMEOUT)])
    assert gains(table) == {("auction", "ann", "bob"): 150, ("auction", "dee", "bob"): 150}


def test_in_an_open_auction_only_dropping_out_below_the_price_counts():
    table = Table(rules="classic")
    table.auction(ANN, (2, 3), [(ANN, 20), (BOB, None), (CY, 210), (DEE, None), (ANN, None)])
    habits = summarise(table.entries).habits
    assert [name for (name, _), tally in habits.items() if tally.cost] == ["bob"]


def test_a_player_without_the_cash_has_not_held_back():
    table = Table(start_cash=150)
    table.auction(ANN, (2, 3), [(ANN, None), (BOB, 5), (CY, None), (DEE, None)])
    assert summarise(table.entries).findings == ()


def test_a_resignation_counts_the_estate_that_a_rival_gets_cheaply():
    table = Table()
    table.play(ANN, Roll(), (2, 3))
    table.play(ANN, Buy())
    table.play(ANN, Resign())
    before = gains(table)
    table.close([(BOB, 200), (CY, None), (DEE, None)])
    assert gains(table)["resignation", "ann", "bob"] - before["resignation", "ann", "bob"] == 200 + 25 - 1
    assert gains(table)["resignation", "ann", "cy"] == before["resignation", "ann", "cy"] > 0


def test_a_resignation_that_the_host_gave_is_no_choice():
    table = Table()
    table.play(ANN, Resign(), lapses=[(ANN, CAUSE_REMOVED)])
    assert summarise(table.entries).findings == ()


def test_a_hopeless_player_may_resign():
    table = Table(start_cash=300)
    table.play(ANN, Roll(), (1, 3))
    table.play(ANN, Resign())
    assert summarise(table.entries).findings == ()


def test_a_needless_mortgage_serves_those_who_are_about_to_pass():
    table = Table(names=("ann", "bob"))
    table.play(ANN, Roll(), (2, 3))
    for command in (Buy(), Mortgage(READING), End()):
        table.play(ANN, command)
    table.play(BOB, Roll(), (2, 3))
    table.play(BOB, End())
    assert gains(table) == {("sacrifice", "ann", "bob"): 10 + 25}


def test_games_in_play_and_halted_games_are_reported_once_each():
    playing, halted = Table("t-1-1"), Table("t-2-1")
    halted.halt()
    summaries = [pickle.loads(pickle.dumps(summarise(table.entries))) for table in (playing, halted, playing)]
    report = report_on(summaries)
    assert (report.games, report.unfinished, report.pairs_met, report.pairs) == (2, 1, 6, ())
