import pytest

from rentier.rules import HOST, Accept, Code, Fine, Roll, engine
from rentier.tools.scenario.notation import parse_step
from tests.rules.positions import ALL_BUT_ONE_HOUSE, NAMES, position

BLUE = {"deeds": [37, 39]}
BUILT = {"deeds": [37, 39], "houses": {37: 1}}
STATION = {"deeds": [5]}
TAXED = {"at": 1, "cash": 100, "deeds": [5]}
AUCTION = "ann roll, ann decline"
SHORTAGE = {"ann": {"deeds": [16, 18, 19]}, "bob": {"deeds": [21, 23, 24, 37, 39]}, "cy": ALL_BUT_ONE_HOUSE}
BUS = {"rules": "championship", "dice": ["1-2+bus"], "ann": {"lapped": True}}

CASES = [
    ("game_over", "ann resign, bob resign", "cy roll", {}),
    ("player_out", "ann resign", "ann roll", {}),
    ("not_your_decision", "", "bob roll", {}),
    ("not_now", "", "ann end", {}),
    ("not_enough_cash", "ann roll", "ann buy", {"ann": {"cash": 59}}),
    ("not_in_jail", "", "ann bail", {}),
    ("no_jail_card", "", "ann use-card", {"ann": {"at": 10, "jailed": True}}),
    ("not_a_deed", "", "ann mortgage -1", {"ann": BLUE}),
    ("not_owner", "", "ann mortgage 5", {"bob": STATION}),
    ("not_a_street", "", "ann build 5", {"ann": STATION}),
    ("group_incomplete", "", "ann build 1", {"ann": {"deeds": [1]}}),
    ("mortgaged", "ann mortgage 37", "ann build 39", {"ann": BLUE}),
    ("not_mortgaged", "", "ann redeem 5", {"ann": STATION}),
    (
        "not_just_received",
        "ann mortgage 5, bob mortgage 39, ann offer bob give 5, bob accept",
        "bob redeem 39",
        {"ann": STATION, "bob": BLUE},
    ),
    ("has_buildings", "", "ann offer bob give 39", {"ann": BUILT}),
    ("no_buildings", "", "ann sell 39", {"ann": BUILT}),
    ("uneven", "", "ann build 37", {"ann": BUILT}),
    ("fully_built", "", "ann build 37", {"ann": BLUE | {"hotels": [37, 39]}}),
    ("bank_short", "ann build 37", "ann build 39", {"ann": BLUE, "cy": ALL_BUT_ONE_HOUSE}),
    ("wrong_site", "ann build 16, bob bid 150, ann pass", "bob build 39", SHORTAGE),
    ("not_a_bidder", "ann build 16", "cy bid 200", SHORTAGE),
    ("already_answered", f"{AUCTION}, bob pass", "bob bid 1", {}),
    ("already_leading", f"{AUCTION}, bob bid 1", "bob pass", {}),
    ("cannot_bid", AUCTION, "bob pass", {"bob": {"cash": 0}}),
    ("bid_too_low", f"{AUCTION}, bob bid 5", "cy bid 5", {}),
    ("bid_too_high", AUCTION, "cy bid 1501", {}),
    ("bid_off_step", AUCTION, "cy bid 75", {"edition": "empire"}),
    ("wrong_partner", "", "ann offer ann give 5", {"ann": STATION}),
    ("nothing_traded", "", "ann offer bob give $5", {}),
    ("cash_both_ways", "", "ann offer bob give 5 $1 get $2", {"ann": STATION}),
    ("too_many_offers", "ann offer bob give 5, bob reject," * 3, "ann offer cy give 5", {"ann": STATION}),
    ("debt_not_covered", "ann roll", "ann offer bob give 5 get $99", {"ann": TAXED}),
    ("can_pay", "ann roll", "ann bankrupt", {"ann": TAXED}),
    ("resigning", "bob resign", "ann offer bob give 5", {"ann": STATION}),
    ("unknown_command", "", "ann claim", {}),
    ("unknown_command", "", "ann mortgage 1", {"edition": "junior", "ann": {"deeds": [1]}}),
    ("not_your_decision", "", "ann fine bob", {}),
    ("player_out", "ann resign", "host fine ann", {}),
    ("nothing_to_claim", "", "bob claim", {"rules": "strict"}),
    ("not_building_time", "", "bob build 39", {"rules": "strict", "bob": BLUE}),
    ("too_many_builds", "ann build 37", "ann build 39", {"options": {"builds_per_turn": 1}, "ann": BLUE}),
    ("time_is_up", "host time-up", "host time-up", {"rules": "timed"}),
    ("not_a_choice", "ann roll", "ann choose 4", BUS),
    ("not_a_choice", "ann roll", "ann decline", BUS),
    ("no_such_card", "", "ann play fortune:swap-a", {"edition": "millionaire"}),
    ("card_has_no_use", "", "ann play fortune:swap-a", {"edition": "millionaire", "ann": {"kept": ["fortune:swap-a"]}}),
]


@pytest.mark.parametrize(("code", "steps", "refused", "keys"), CASES)
def test_each_refusal_has_its_code_and_a_sentence(code, steps, refused, keys):
    refusal = engine.check(position(steps, **keys), *parse_step(refused, NAMES))
    assert refusal.code == code
    assert str(refusal).endswith(".")


def test_no_code_is_left_without_a_case():
    """Two have tests of their own below, and only a server can find that an auction has closed."""
    tested_apart = {Code.NO_SUCH_PLAYER, Code.STALE_OFFER, Code.AUCTION_CLOSED}
    assert set(Code) - {code for code, *_ in CASES} == tested_apart


@pytest.mark.parametrize("seat", [-2, 3])
def test_a_seat_that_does_not_exist_is_refused(seat):
    assert engine.check(position(AUCTION), seat, Roll()).code == Code.NO_SUCH_PLAYER
    assert engine.check(position(), HOST, Fine(seat)).code == Code.NO_SUCH_PLAYER


@pytest.mark.parametrize("value", ["roll", Roll, None])
def test_a_value_that_is_no_command_is_refused(value):
    assert engine.check(position(), 0, value).code == Code.UNKNOWN_COMMAND


def test_an_acceptance_of_a_replaced_offer_is_refused():
    state = position("ann offer bob give 5, bob offer ann get 5, ann offer bob give 5 get $900", ann=STATION)
    assert engine.check(state, 1, Accept(1)).code == Code.STALE_OFFER
    assert engine.check(state, 1, Accept(3)) is None
