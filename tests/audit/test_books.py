"""The books must find these by themselves, for the bank does not replay the rules."""

import pytest

from rentier.domain.ledger import BANK, Ledger
from rentier.records.replay import Replay
from rentier.rules import Position
from rentier.v1 import events_pb2 as pb
from rentier.v1.game_pb2 import GameRecord
from tests.support.games import fixture, play, records_of


@pytest.mark.parametrize("seed", range(5))
def test_the_books_agree_with_the_rules_after_every_record(seed):
    records = records_of(play(("random", "trader", "random"), "classic", seed, max_rounds=60))
    ledger, replay = Ledger(records[0].opening), Replay(records[0].opening)
    for record in records:
        ledger.post(record)
        replay.apply(record)
        assert (ledger.discrepancy, sum(ledger.cash.values())) == (None, 0)
        for player in Position(replay.state).players:
            assert (ledger.cash[player.seat], ledger.worth(player.seat)) == (player.cash, player.worth)
    assert tuple(ledger.ranking) == replay.state.outcome.ranking


def deed(square, giver=BANK, taker=0):
    return {"deed_moved": {"square": square, "giver": giver, "taker": taker}}


def built(square, houses):
    return {"buildings_moved": {"square": square, "houses": houses}}


NINE_STREETS = (1, 3, 6, 8, 9, 11, 13, 14, 16)


@pytest.mark.parametrize(
    ("events", "complaint"),
    [
        ([{"paid": {"payee": 1, "amount": 1501}}], "pays 1501, but holds 1500"),
        ([{"paid": {"payee": 1, "amount": -5}}], "is no payment"),
        ([{"paid": {"payee": 7, "amount": 5}}], "account 7 does not exist"),
        ([{"paid": {"payer": BANK, "amount": 250, "reason": pb.REASON_SALARY}}], "has the bank pay 250"),
        ([{"paid": {"payer": BANK, "amount": 51, "reason": pb.REASON_CARD}}], "has the bank pay 51"),
        ([{"paid": {"payer": BANK, "amount": 30, "reason": pb.REASON_MORTGAGE, "square": 1}}], "has the bank pay 30"),
        ([deed(1), deed(1, taker=1)], "does not hold the deed of square 1"),
        ([deed(2)], "does not hold the deed of square 2"),
        ([deed(1), built(1, 5)], "cannot hold 5 houses"),
        ([deed(1), built(1, 1), deed(1, 0, 1)], "moves with buildings"),
        ([step for n in NINE_STREETS for step in (deed(n), built(n, 4))], "more buildings stand on the board"),
        ([deed(1), {"mortgaged": {"square": 1}}, {"mortgaged": {"square": 1}}], "mortgaged twice"),
        ([deed(1), {"redeemed": {"square": 1}}], "has no mortgage"),
        ([{"card_moved": {"card": "chest:free", "giver": 1}}], "does not hold the card"),
        ([{"went_bankrupt": {"creditor": BANK}}], "closed with something still in it"),
        ([{"game_ended": {"ranking": [0, 0]}}], "each seat once"),
        ([{"game_ended": {"ranking": [0, 1], "worth": [1501, 1500]}}], "are worth [1500, 1500]"),
        ([deed(1, taker=1), {"game_ended": {"ranking": [0, 1], "worth": [1500, 1560]}}], "does not follow"),
        ([{}], "unknown kind"),
    ],
)
def test_a_discrepancy_is_kept_with_its_record(events, complaint):
    ledger = Ledger(fixture().opening)
    ledger.post(GameRecord(seq=9, events=events))
    assert ledger.discrepancy[0] == 9
    assert complaint in ledger.discrepancy[1]
