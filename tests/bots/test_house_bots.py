import pytest

from rentier.bots import Buyer, Cautious, Erratic, Trader, View
from rentier.rules import Accept, Bail, Build, Buy, OfferAccepted, OfferMade, UseCard, preset
from tests.bots.playing import assert_replays, play_game
from tests.rules.positions import position

JAILED = {"at": 10, "jailed": True}
BLUE_HOTELS = {"deeds": [37, 39], "hotels": [37, 39]}


def view(steps="", **holdings):
    state = position(steps, **holdings)
    return View(state, state.actor, luck=None)


@pytest.mark.parametrize("rules", ["classic", "arena"])
@pytest.mark.parametrize("seed", range(4))
def test_house_bots_never_lapse_and_their_games_replay(rules, seed):
    game = play_game([Erratic, Buyer, Cautious, Trader, Erratic], preset(rules, max_rounds=60), seed, watchful=True)
    assert game.lapses == []
    assert_replays(game)


def test_buyer_spends_its_last_cash_and_leaves_jail_at_once():
    assert Buyer().on_buy(view("ann roll", ann={"cash": 60})) == Buy()
    assert Buyer().on_end(view(ann={"cash": 50, "deeds": [1, 3]})) == Build(1)
    assert Buyer().on_roll(view(ann=JAILED, bob=BLUE_HOTELS)) == Bail()
    assert Buyer().on_roll(view(ann=JAILED | {"cards": ["chest:free"]})) == UseCard()


def test_cautious_holds_back_only_when_the_board_is_dangerous():
    assert Cautious().on_buy(view("ann roll")) == Buy()
    assert Cautious().on_buy(view("ann roll", bob=BLUE_HOTELS)) is None
    assert Cautious().on_roll(view(ann=JAILED)) == Bail()
    assert Cautious().on_roll(view(ann=JAILED, bob=BLUE_HOTELS)) is None


def test_trader_pays_to_complete_its_group_but_does_not_complete_a_rivals_cheaply():
    holdings = {"ann": {"deeds": [37]}, "bob": {"deeds": [39]}}
    assert Trader().on_offer(view("ann offer bob give 37 get $500", **holdings)) == Accept(1)
    assert Trader().on_offer(view("ann offer bob give $500 get 39", **holdings)) is None


def test_traders_deal_with_each_other_and_buyers_with_nobody():
    games = [play_game([Trader, Trader, Trader, Buyer], preset("arena"), seed) for seed in range(4)]
    events = [event for game in games for event in game.events]
    assert any(isinstance(event, OfferAccepted) for event in events)
    assert not any(isinstance(event, OfferAccepted) and event.seat == 3 for event in events)
    assert not any(isinstance(event, OfferMade) and event.maker == 3 for event in events)
