"""What a table does about a user's bot that misbehaves."""

import sys
from contextlib import suppress

import pytest

from rentier.bots import Bot, Buyer
from rentier.bots.table import COMMANDS_PER_TURN
from rentier.rules import Bid, Bundle, Buy, End, Mortgage, Offer, Redeem, Resign, Roll, preset
from tests.bots.playing import play_game

SHORT = preset("arena", max_rounds=8)


def against_a_buyer(kind, options=SHORT):
    return play_game([kind, Buyer], options, watchful=True)


def fail(view):
    raise ValueError("no idea\nat all")


def scribble(view):
    view.me.cash = 10**6


@pytest.mark.parametrize(
    ("answer", "cause", "detail"),
    [
        (fail, "bot_error", "ValueError: no idea at all"),
        (lambda view: sys.exit(3), "bot_error", "SystemExit: 3"),
        (scribble, "bot_error", "AttributeError"),
        (lambda view: Bid(1.5), "bot_error", "TypeError: A bid must be a whole number"),
        (lambda view: Offer(1, Bundle(cash=10**5000), Bundle(cards=0, deeds=[10**5000])), "bot_error", "ValueError"),
        (lambda view: End(), "illegal_answer", "end: You cannot end"),
        (lambda view: "buy", "illegal_answer", "A value of type str is not a command"),
        (lambda view: False, "illegal_answer", "A value of type bool is not a command"),
    ],
)
def test_a_bad_answer_gets_the_default_and_a_lapse(answer, cause, detail):
    class Faulty(Bot):
        def on_buy(self, view):
            return answer(view)

    game = against_a_buyer(Faulty)
    assert game.moves == against_a_buyer(Bot).moves
    assert {(lapse.seat, lapse.cause) for lapse in game.lapses} == {(0, cause)}
    assert game.lapses[0].detail.startswith(detail)


@pytest.mark.parametrize("answer", [Bid(10**6), Resign(), Roll()])
def test_a_bad_answer_in_an_auction_is_a_pass(answer):
    class Faulty(Bot):
        def on_auction(self, view):
            return answer

    game = against_a_buyer(Faulty)
    assert game.moves == against_a_buyer(Bot).moves
    assert {lapse.cause for lapse in game.lapses} == {"illegal_answer"}


def test_a_bot_that_cannot_be_made_or_is_absent_plays_defaults():
    class Unmade(Buyer):
        def __init__(self):
            raise OSError("no model file")

    for kind, cause in ((Unmade, "bot_error"), (None, "absent")):
        game = against_a_buyer(kind)
        assert game.moves == against_a_buyer(Bot).moves
        assert {lapse.cause for lapse in game.lapses} == {cause}


def test_leaving_a_decision_to_its_default_is_no_lapse():
    assert against_a_buyer(Bot).lapses == []


def test_not_even_private_attributes_lead_to_the_real_state():
    class Meddler(Buyer):
        def on_roll(self, view):
            command = super().on_roll(view)
            view._state.players[0].cash = 10**6
            view._state.owner[39] = 0
            view._state.pending.clear()
            view._state.unseen.clear()
            with suppress(AttributeError):
                view.options.salary = 10**6
            with suppress(AttributeError):
                view.squares[39].price = 1
            return command

    game = against_a_buyer(Meddler)
    assert (game.events, game.lapses) == (against_a_buyer(Buyer).events, [])


def test_a_bot_is_never_shown_a_sealed_bid():
    seen = []

    class Peeker(Bot):
        def on_auction(self, view):
            seen.append(dict(view._state.auction.bids))
            return Bid(5)

    play_game([Peeker] * 3, SHORT)
    assert len(seen) >= 3
    assert not any(seen)


@pytest.mark.parametrize("decision", ["on_end", "on_between_turns"])
def test_a_bot_that_never_stops_is_cut_off_each_turn(decision):
    def fidget(self, view):
        for deed in view.me.deeds:
            return Redeem(deed) if view.is_mortgaged(deed) else Mortgage(deed)
        return None

    fidgeter = type("Fidgeter", (Bot,), {"on_buy": lambda self, view: Buy(), decision: fidget})
    game = play_game([fidgeter, Bot], preset(start_cash=10**6, max_rounds=4))
    assert {(lapse.seat, lapse.cause) for lapse in game.lapses} == {(0, "command_limit")}
    fidgets = sum(isinstance(command, Mortgage | Redeem) for _, command in game.moves)
    assert COMMANDS_PER_TURN < fidgets <= 4 * COMMANDS_PER_TURN


def test_two_bots_that_raise_by_one_for_ever_are_cut_off():
    class Stubborn(Bot):
        def on_auction(self, view):
            return Bid(view.legal.bids[0])

    game = play_game([Stubborn] * 2, preset(start_cash=10**9, max_rounds=2))
    assert {lapse.cause for lapse in game.lapses} == {"command_limit"}
    assert max(price for _, price in game.state.sales) == 2 * COMMANDS_PER_TURN


@pytest.mark.parametrize(("rules", "asked"), [("classic", 3), ("arena", 0)])
def test_a_bot_is_asked_between_turns_only_where_the_rules_let_it_act(rules, asked):
    turns = []

    class Watcher(Bot):
        def on_between_turns(self, view):
            turns.append(view.turn)

    play_game([Watcher, Bot], preset(rules, max_rounds=3))
    assert turns == [1] * asked
