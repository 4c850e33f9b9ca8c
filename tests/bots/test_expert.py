"""`expert` in set positions. Ann is on turn, and the bot plays whoever the game waits for."""

from random import Random

import pytest

from rentier.bots import Expert, View
from rentier.bots.expert import winning_chances
from rentier.bots.expert.weights import WEIGHTS
from rentier.rules import Accept, Bail, Build, Buy, Mortgage, Offer, Position, Sell, engine
from tests.rules.positions import position

ORANGE, RED, BLUE = [16, 18, 19], [21, 23, 24], [37, 39]
JAILED = {"at": 10, "jailed": True}
SHARED_GROUPS = {"ann": {"deeds": [16, 18, 21]}, "bob": {"deeds": [19, 23, 24]}, "cy": {"deeds": [5, 15, 31]}}


def move(state, bot=None):
    return getattr(bot or Expert(), f"on_{state.waiting}")(View(state, state.actor, luck=None))


def at_the_end_of_a_turn(**keys):
    """Ann has thrown, and is only visiting jail."""
    return position("ann roll", **keys | {"ann": keys["ann"] | {"at": 7}})


def chances(**keys):
    return winning_chances(Position(position(**keys)))


@pytest.mark.parametrize("cash", [0, 1500, 20_000])
def test_it_sells_an_idle_deed_for_a_generous_price(cash):
    assert move(position("ann offer bob give $1200 get 6", bob={"deeds": [6], "cash": cash})) == Accept(1)


@pytest.mark.parametrize(
    "terms", ["give $200 get 19", "give $400 get 19", "give 1 get 19", "give $700 get 21 23 24", "give 1 get $600"]
)
def test_it_does_not_give_a_group_away_or_overpay(terms):
    state = position(f"ann offer bob {terms}", ann={"deeds": [1, 16, 18]}, bob={"deeds": [19, *RED]})
    assert not isinstance(move(state), Accept)


@pytest.fixture(params=[1, -1], ids=["fitted", "reversed"])
def any_judge(request):
    """With its weights reversed, the bot's evaluation is as wrong as it can be."""
    bot = Expert()
    bot._weights = {name: weight * request.param for name, weight in WEIGHTS.items()}
    return bot


@pytest.mark.parametrize(
    "terms", ["give $1 get 16", "give $600 get 16", "get 26 29", "give $1 get 5", "give 1 get $200"]
)
def test_far_ahead_of_one_rival_it_gives_nothing_away(any_judge, terms):
    bob = {"cash": 9000, "deeds": [5, 26, 29, *ORANGE, *RED], "mortgaged": [5, 16, 26, 29], "hotels": RED}
    state = position(f"cy resign,ann offer bob {terms}", ann={"deeds": [1, 27]}, bob=bob)
    assert not isinstance(move(state, any_judge), Accept)


def test_it_takes_a_gift_even_if_that_is_mortgaged(any_judge):
    ann, bob = {"deeds": [6], "mortgaged": [6]}, {"deeds": [8, 9, *RED], "hotels": RED}
    assert move(position("cy resign,ann offer bob give 6", ann=ann, bob=bob), any_judge) == Accept(1)


def test_it_pays_well_to_complete_its_own_group():
    state = position("ann offer bob give 19 get $400", ann={"deeds": [19]}, bob={"deeds": [16, 18]})
    assert move(state) == Accept(1)


def test_its_offer_raises_the_chances_of_both_sides():
    state = at_the_end_of_a_turn(**SHARED_GROUPS)
    before, offer = winning_chances(Position(state)), move(state)
    engine.decide(state, 0, offer, None)
    engine.decide(state, 1, Accept(), None)
    after = winning_chances(Position(state))
    assert after[0] > before[0]
    assert after[1] > before[1]
    assert state.players[0].groups


def test_it_offers_twice_the_printed_price_or_more_for_a_street_that_it_needs():
    offer = move(at_the_end_of_a_turn(ann={"deeds": [16, 18]}, bob={"deeds": [19]}))
    assert (offer.to, list(offer.get.deeds)) == (1, [19])
    assert offer.give.cash >= 400


@pytest.mark.parametrize("edition", ["classic", "millionaire"])
def test_it_betters_a_refused_offer_and_soon_gives_up(edition):
    group = position(edition=edition).board.colour_groups[3]
    holdings = {"ann": {"deeds": list(group[:-1])}, "bob": {"deeds": [group[-1]]}}
    bot, prices = Expert(), []
    for round_ in range(1, 60):
        state = position(edition=edition, **holdings)
        state.round = round_
        if isinstance(offer := bot.on_end(View(state, 0, luck=lambda: Random(1))), Offer):
            prices.append(offer.give.cash - offer.get.cash)
    assert 1 <= len(prices) <= 4
    assert len(prices) == len(set(prices))


def test_it_buys_the_street_that_completes_a_group_even_on_credit():
    assert move(position("ann roll", ann={"at": 16, "deeds": [16, 18]})) == Buy()
    assert move(position("ann roll", ann={"at": 16, "deeds": [5, 16, 18], "cash": 150})) == Mortgage(5)


def test_it_bids_more_for_a_street_that_would_complete_a_rivals_group():
    def bid(bobs):
        state = position("ann roll,ann decline", "arena", ann={"at": 16}, bob={"deeds": bobs})
        return Expert().on_auction(View(state, 2, luck=None)).amount

    assert bid([16, 18]) > max(200, bid([11, 21]))


def test_it_builds_first_where_that_pays_best():
    built = move(at_the_end_of_a_turn(ann={"deeds": [1, 3, *ORANGE]}))
    assert built in [Build(street) for street in ORANGE]


def test_it_leaves_jail_while_there_are_deeds_to_buy_and_stays_once_rents_are_high():
    assert move(position(ann=JAILED)) == Bail()
    assert move(position(ann=JAILED, bob={"deeds": ORANGE + RED, "hotels": ORANGE + RED})) is None


def test_it_mortgages_before_it_sells_a_house():
    ann, bob = {"at": 34, "cash": 0, "houses": dict.fromkeys(ORANGE, 3)}, {"deeds": BLUE}
    assert move(position("ann roll", ann=ann | {"deeds": [5, *ORANGE]}, bob=bob)) == Mortgage(5)
    assert isinstance(move(position("ann roll", ann=ann | {"deeds": ORANGE}, bob=bob)), Sell)


def test_chances_add_up_and_favour_cash_and_groups():
    assert chances() == pytest.approx([1 / 3] * 3)
    assert chances(bob={"cash": 2500})[1] > 0.4
    ann, bob, cy = chances(ann={"deeds": ORANGE}, bob={"deeds": [11, 21, 31]})
    assert ann > bob > cy
    assert ann + bob + cy == pytest.approx(1)


def test_a_player_who_is_out_has_no_chance_and_a_winner_is_sure():
    assert winning_chances(Position(position("ann resign"))) == pytest.approx([0, 0.5, 0.5])
    assert winning_chances(Position(position("ann resign,bob resign"))) == [0, 0, 1]


def test_chances_are_refused_for_an_edition_with_mechanics_of_its_own():
    with pytest.raises(ValueError, match="does not know the mechanics"):
        chances(edition="junior")
