"""What the books make of the variants, with no replay of the rules to help them."""

from dataclasses import replace

import pytest

from rentier.domain.ledger import BANK, Ledger
from rentier.records.replay import Replay
from rentier.rules import Position, load_edition
from rentier.v1 import events_pb2 as pb
from rentier.v1.game_pb2 import GameRecord
from tests.audit.vectors import GOOD, entries_of
from tests.support.games import fixture, records_of

CLASSIC, JUNIOR, MILLIONAIRE = map(load_edition, ("classic", "junior", "millionaire"))


def opening(edition=CLASSIC, players=3, **options):
    return fixture(("buyer",) * players, "classic", edition=edition, **options).opening


PLAIN, KIDS, RACE = opening(), opening(JUNIOR), opening(MILLIONAIRE)
HOUSE = opening(parking_pot=True, double_go=True, snake_eyes=75)
SHORT, SHORTER = opening(bankruptcies_to_end=2), opening(bankruptcies_to_end=1)
LONG_DICE = opening(replace(CLASSIC, dice=(20, 20)), speed_die=True)


@pytest.mark.parametrize("name", [name for name in GOOD if name not in ("long", "halted")])
def test_the_books_agree_with_the_rules_after_every_record(name):
    records = records_of(entries_of(name))
    ledger, replay = Ledger(records[0].opening), Replay(records[0].opening)
    for record in records:
        ledger.post(record)
        replay.apply(record)
        assert ledger.discrepancy is None
        for player in Position(replay.state).players:
            assert (ledger.cash[player.seat], ledger.worth(player.seat)) == (player.cash, player.worth)
    assert tuple(ledger.ranking) == replay.state.outcome.ranking


@pytest.mark.parametrize(
    ("game", "cash"),
    [
        (opening(speed_die=True), 2500),
        (opening(replace(CLASSIC, speed_die_cash=0), speed_die=True), 1500),
        (opening(MILLIONAIRE, speed_die=True), 622),
        (opening(JUNIOR, 2), 20),
        (opening(JUNIOR, 4), 16),
    ],
)
def test_what_everybody_starts_with(game, cash):
    assert Ledger(game).cash == {**dict.fromkeys(range(len(game.seats)), cash), BANK: -cash * len(game.seats)}


def event(kind, **fields):
    return [{kind: fields}]


def gets(amount, reason, seat=0, **more):
    return event("paid", payer=BANK, payee=seat, amount=amount, reason=f"REASON_{reason}", **more)


def pays(amount, reason, payee=BANK, seat=0):
    return event("paid", payer=seat, payee=payee, amount=amount, reason=f"REASON_{reason}")


def salary(amount, square=3, mover=0):
    return event("moved", seat=mover, square=square) + gets(amount, "SALARY")


def draws(card, seat=0):
    return event("card_drawn", seat=seat, card=card)


def snake_eyes(amount=75, **throw):
    return event("thrown", **{"dice": [1, 1], "purpose": pb.PURPOSE_MOVE} | throw) + gets(amount, "SNAKE_EYES")


def level(number, seat=0):
    return event("upgraded", seat=seat, level=number)


def deed(giver=BANK, taker=0, square=1):
    return event("deed_moved", square=square, giver=giver, taker=taker)


def card(id_, giver, taker):
    return event("card_moved", card=id_, giver=giver, taker=taker)


def built(houses, hotels=0):
    return event("buildings_moved", square=1, houses=houses, hotels=hotels)


def goes_out(cash, creditor=BANK, seat=0, **more):
    return pays(cash, "BANKRUPTCY", creditor, seat) + event("went_bankrupt", seat=seat, creditor=creditor, **more)


def ends(reason, *places):
    ranking, worth = zip(*places, strict=True)
    return event("game_ended", reason=f"ENDING_{reason}", ranking=ranking, worth=worth)


BUYS_A_LEVEL = pays(50, "UPGRADE")
SECOND = BUYS_A_LEVEL + level(2)
SPEECH, GIFT = draws("lifestyle:collect-speech"), draws("lifestyle:upgrade")  # 20, and 20 more for each level
FOR_THE_POT = pays(100, "TAX") + pays(50, "FINE") + pays(50, "JAIL_FINE") + pays(15, "CARD")
NOT_FOR_THE_POT = pays(60, "PURCHASE") + pays(10, "CARD", payee=1)
POT = FOR_THE_POT + NOT_FOR_THE_POT + gets(215, "POT", square=20)
LOAN = deed() + event("mortgaged", square=1) + gets(30, "MORTGAGE", square=1)
HOTEL = deed() + built(0, 1)
BUILT_UP = deed() + built(2)
LAST_ESTATE = BUILT_UP + deed(0, 1) + goes_out(1500, 1)
AFTER_IT = ((1, 3160), (2, 1500), (0, 0))
EVEN = ((0, 1500), (1, 1500), (2, 1500))
# Seat 1 has the most cash, and seat 2 the larger estate.
BROKE = deed(taker=2, square=23) + pays(1, "RENT", 1, seat=2) + goes_out(18)
TIED = deed(taker=2, square=23) + goes_out(18)
RICH_RIVAL = [step for square in (23, 25, 26, 28, 30, 31) for step in deed(taker=1, square=square)]  # 930 in all


def to_the_goal(cash):
    """Seat 0 has this much, and seat 1 is worth more."""
    events = RICH_RIVAL + pays(372, "RENT", 0, seat=2) + pays(cash - 744, "RENT", 0, seat=1)
    return events + ends("GOAL", (0, cash), (1, 2046 - cash), (2, 0))


def verdict(game, *records):
    ledger = Ledger(game)
    for seq, events in enumerate(records):
        ledger.post(GameRecord(seq=seq, events=events))
    return ledger.discrepancy


@pytest.mark.parametrize(
    ("game", "honest", "forged", "complaint"),
    [
        (PLAIN, salary(200, 0), salary(400, 0), "has the bank pay 400"),
        (PLAIN, salary(200), salary(200, mover=1), "has the bank pay 200"),
        (PLAIN, salary(200), salary(200) + gets(200, "SALARY"), "has the bank pay 200"),
        (HOUSE, salary(200), salary(400), "has the bank pay 400"),
        (HOUSE, salary(400, 0), salary(200, 0), "has the bank pay 200"),
        (HOUSE, salary(400, 0), salary(600, 0), "has the bank pay 600"),
        (LONG_DICE, salary(400), salary(600), "has the bank pay 600"),
        (LONG_DICE, salary(200), salary(300), "has the bank pay 300"),
        (RACE, salary(150), salary(200), "has the bank pay 200"),
        (RACE, SECOND + salary(200), SECOND + salary(150), "has the bank pay 150"),
        (RACE, SPEECH + gets(20, "CARD"), SPEECH + gets(40, "CARD"), "has the bank pay 40"),
        (RACE, SECOND + SPEECH + gets(40, "CARD"), SECOND + SPEECH + gets(20, "CARD"), "has the bank pay 20"),
        (RACE, SPEECH + gets(20, "CARD"), SPEECH + gets(20, "CARD", seat=1), "has the bank pay 20"),
        (RACE, SPEECH + gets(20, "CARD"), draws("fortune:pay-20") + gets(20, "CARD"), "has the bank pay 20"),
        (PLAIN, LOAN, LOAN + gets(30, "MORTGAGE", square=1), "has the bank pay 30"),
        (
            PLAIN,
            HOTEL + built(0, -1) + gets(125, "BUILDING_SALE", square=1),
            HOTEL + built(4, -1) + gets(125, "BUILDING_SALE", square=1),
            "has the bank pay 125",
        ),
        (HOUSE, POT, FOR_THE_POT + gets(216, "POT", square=20), "has the bank pay 216"),
        (HOUSE, POT, FOR_THE_POT + gets(214, "POT", square=20), "has the bank pay 214"),
        (HOUSE, POT, FOR_THE_POT + gets(215, "POT", square=10), "has the bank pay 215"),
        (HOUSE, POT + POT, POT + gets(215, "POT", square=20), "has the bank pay 215"),
        (HOUSE, POT, pays(5, "POT"), "has account 0 pay 5"),
        (PLAIN, FOR_THE_POT, POT, "has the bank pay 215"),
        (HOUSE, snake_eyes(), snake_eyes(76), "has the bank pay 76"),
        (HOUSE, snake_eyes(), snake_eyes(dice=[2, 2]), "has the bank pay 75"),
        (HOUSE, snake_eyes(), snake_eyes(seat=1), "has the bank pay 75"),
        (HOUSE, snake_eyes(purpose=pb.PURPOSE_JAIL), snake_eyes(purpose=pb.PURPOSE_RENT), "has the bank pay 75"),
        (PLAIN, snake_eyes()[:1], snake_eyes(), "has the bank pay 75"),
        (PLAIN, pays(50, "FINE"), pays(49, "FINE"), "has account 0 pay 49"),
        (PLAIN, pays(50, "FINE"), pays(50, "FINE", payee=1), "has account 0 pay 50"),
        (PLAIN, pays(5, "TAX"), event("paid", payee=BANK, amount=5, reason=99), "has account 0 pay 5"),
        (KIDS, pays(1, "FINE"), pays(2, "FINE"), "has account 0 pay 2"),
        (RACE, SECOND, pays(49, "UPGRADE") + level(2), "has account 0 pay 49"),
        (RACE, SECOND, BUYS_A_LEVEL, "paid for, and not given"),
        (RACE, SECOND, BUYS_A_LEVEL + SECOND, "paid for, and not given"),
        (RACE, SECOND, BUYS_A_LEVEL + level(2, seat=1), "no payment and no card"),
        (RACE, SECOND, BUYS_A_LEVEL + level(3), "from level 1 to level 3"),
        (RACE, SECOND, level(2, seat=BANK), "has no token"),
        (RACE, GIFT + level(2), SPEECH + level(2), "no payment and no card"),
        (RACE, SECOND + GIFT + level(3), SECOND + GIFT + level(3) + GIFT + level(4), "from level 3 to level 4"),
        (PLAIN, [], level(2), "from level 1 to level 2"),
        (RACE, card("fortune:free", BANK, 0), card("fortune:pay-10", BANK, 0), "cannot go from"),
        (
            RACE,
            card("fortune:swap-a", BANK, 0) + card("fortune:swap-a", 0, BANK),
            card("fortune:swap-a", BANK, 0) + card("fortune:swap-a", 0, 1),
            "cannot go from account 0 to account 1",
        ),
        (SHORTER, LAST_ESTATE + ends("BANKRUPTCIES", *AFTER_IT), LAST_ESTATE, "moves with buildings"),
        (
            opening(bankruptcies_to_end=2, max_rounds=9),
            goes_out(1500, seat=2) + LAST_ESTATE + ends("BANKRUPTCIES", (1, 3160), (0, 0), (2, 0)),
            LAST_ESTATE + ends("MAX_ROUNDS", *AFTER_IT),
            "moves with buildings",
        ),
        (
            SHORTER,
            LAST_ESTATE + ends("BANKRUPTCIES", *AFTER_IT),
            BUILT_UP + deed(0, 2) + goes_out(1500, 1) + ends("BANKRUPTCIES", (1, 3000), (2, 1660), (0, 0)),
            "moves with buildings",
        ),
        (
            SHORTER,
            goes_out(1500) + ends("BANKRUPTCIES", *EVEN[1:], (0, 0)),
            BUILT_UP + deed(0, BANK) + goes_out(1500) + ends("BANKRUPTCIES", *EVEN[1:], (0, 0)),
            "moves with buildings",
        ),
        (
            KIDS,
            BROKE + ends("CANNOT_PAY", (1, 19), (2, 17), (0, 0)),
            BROKE + ends("CANNOT_PAY", (2, 22), (1, 19), (0, 0)),
            "are worth [17, 19, 0]",
        ),
        (
            KIDS,
            TIED + ends("CANNOT_PAY", (2, 18), (1, 18), (0, 0)),
            TIED + ends("CANNOT_PAY", (1, 18), (2, 18), (0, 0)),
            "does not follow",
        ),
        (
            KIDS,
            goes_out(18) + ends("CANNOT_PAY", (1, 18), (2, 18), (0, 0)),
            goes_out(18, resigned=True) + ends("CANNOT_PAY", (1, 18), (2, 18), (0, 0)),
            "cannot end here",
        ),
        (RACE, to_the_goal(1000), to_the_goal(999), "cannot end here"),
        (RACE, to_the_goal(1000), to_the_goal(1000)[:-1] + ends("GOAL", (0, 1000), (2, 0), (1, 1046)), "not follow"),
        (
            opening(minutes=5),
            event("time_called") + ends("TIME_UP", *EVEN),
            ends("TIME_UP", *EVEN),
            "cannot end here",
        ),
        (SHORT, goes_out(1500), goes_out(1500) + ends("BANKRUPTCIES", *EVEN[1:], (0, 0)), "cannot end here"),
        (PLAIN, goes_out(1500), goes_out(1500) + ends("CANNOT_PAY", *EVEN[1:], (0, 0)), "cannot end here"),
        *[
            (PLAIN, event("time_called"), event("time_called") + ends(reason, *EVEN), "cannot end here")
            for reason in ("UNSPECIFIED", "LAST_PLAYER", "MAX_ROUNDS", "BANKRUPTCIES", "TIME_UP", "GOAL")
        ],
    ],
)
def test_an_honest_record_passes_and_its_forgery_is_refused(game, honest, forged, complaint):
    assert verdict(game, honest) is None
    assert complaint in verdict(game, forged)[1]


def test_a_cause_in_an_earlier_record_earns_nothing():
    moved, paid = salary(200)
    assert verdict(PLAIN, [moved], [paid]) == (1, "nothing in the edition has the bank pay 200 for that")
