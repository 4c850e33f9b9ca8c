"""A cheating host has the key, so each of these logs has a valid chain and seal."""

import re
from dataclasses import replace

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.audit.game import audit_entries
from rentier.game import live_game
from rentier.records.dice import VerifiableChance
from rentier.records.keys import HostKey
from rentier.rules import load_edition
from rentier.rules.assembly import assemble
from rentier.v1 import events_pb2 as pb
from rentier.v1 import game_pb2
from tests.support.games import KEY, find, play, records_of, reseal

GAME = play(("buyer", "trader", "cautious"), max_rounds=30)


@pytest.fixture
def records():
    return records_of(GAME)


def fault(records):
    report = audit_entries(reseal(records), "forged")
    return report.seq, report.reason


def test_resealing_alone_is_no_fault(records):
    assert fault(records) == (None, None)


def test_a_wrong_rent(records):
    record, paid = find(records, "paid", lambda paid: paid.reason == pb.REASON_RENT)
    due, paid.amount = paid.amount, paid.amount + 1
    seq, reason = fault(records)
    assert seq == record.seq
    assert f"{due + 1} in rent" in reason.partition("where the rules give")[0]
    assert f"{due} in rent" in reason.partition("where the rules give")[2]


def test_a_wrong_rent_with_all_that_follows_from_it(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(assemble(()), "rent", lambda *_: 1)
        forged = play(max_rounds=30)
    first_rent, _ = find(records_of(forged), "paid", lambda paid: paid.reason == pb.REASON_RENT)
    assert audit_entries(forged, "forged").seq == first_rent.seq


def test_a_chosen_throw_that_moves_as_far(records):
    record, thrown = find(records, "thrown", lambda thrown: thrown.dice[0] != thrown.dice[1])
    thrown.dice.reverse()
    seq, reason = fault(records)
    assert (seq, "the dice secret gives" in reason) == (record.seq, True)


def test_a_chosen_throw_with_all_that_follows_from_it(monkeypatch):
    class Loaded(VerifiableChance):
        throws = 0

        def throw(self, seat, dice):
            self.throws += 1
            fair = super().throw(seat, dice)
            return (fair[0] % 6 + 1, fair[1]) if self.throws == 20 else fair

    monkeypatch.setattr(live_game, "VerifiableChance", Loaded)
    forged = play(max_rounds=30)
    throws = [record.seq for record in records_of(forged) for event in record.events if event.HasField("thrown")]
    report = audit_entries(forged, "forged")
    assert (report.seq, "the dice secret gives" in report.reason) == (throws[19], True)


def test_a_chosen_card(records):
    record, drawn = find(records, "card_drawn")
    drawn.card = "chest:pay-100" if drawn.card != "chest:pay-100" else "chest:collect-10"
    assert fault(records)[0] == record.seq


def test_a_stacked_deck_with_all_that_follows_from_it(monkeypatch):
    class Stacked(VerifiableChance):
        def draw(self, deck, cards):
            return min(cards)

    monkeypatch.setattr(live_game, "VerifiableChance", Stacked)
    forged = play(max_rounds=30)
    report = audit_entries(forged, "forged")
    assert report.seq == find(records_of(forged), "card_drawn")[0].seq
    assert re.fullmatch(r"it says \[.* drew .*\] where the dice secret gives \[.* drew .*\]", report.reason)


def test_a_dropped_bid_with_all_that_follows_from_it(monkeypatch):
    """One that is passed off as a timeout takes a receipt to find; see test_receipts."""

    def settle(game, number, result, now_ms, honestly=live_game.LiveGame.settle):
        honestly(game, number, type(result)(taken=[each for each in result.taken if each.answer.seat != 1]), now_ms)

    with monkeypatch.context() as patch:
        patch.setattr(live_game.LiveGame, "settle", settle)
        forged = play(("buyer", "trader", "cautious"), max_rounds=30)
    report, (first_close, _) = audit_entries(forged, "forged"), find(records_of(forged), "auction_closed")
    assert (report.seq, report.reason) == (first_close.seq, "it closes the auction with no bid or pass from bob")


def test_another_secret(records):
    records[-1].closing.dice_secret = bytes(32)
    assert fault(records) == (records[-1].seq, "the dice secret is not the one that the first record commits to")


def test_another_nonce(records):
    records[0].opening.seats[1].nonce = b"later"
    assert fault(records)[0] == 0


def test_a_move_out_of_turn(records):
    records[1].seat = (records[1].seat + 1) % 3
    seq, reason = fault(records)
    assert (seq, reason.startswith("the rules refuse roll")) == (1, True)


def test_money_from_nowhere(records):
    records[7].events.add(paid=pb.Paid(payer=-1, payee=0, amount=200, reason=pb.REASON_SALARY))
    seq, reason = fault(records)
    assert (seq, reason.endswith("where the rules give nothing more")) == (7, True)


def test_a_wrong_ranking(records):
    records[-1].events[-1].game_ended.ranking.reverse()
    seq, reason = fault(records)
    assert (seq, "the ranking by worth is" in reason.partition("where the rules give")[2]) == (records[-1].seq, True)


def test_a_chosen_move_passed_off_as_a_default(records):
    record = next(record for record in records if record.command.HasField("buy"))
    record.lapses.add(seat=record.seat, cause=game_pb2.CAUSE_BOT_ERROR)
    assert fault(records) == (record.seq, "it is marked as a default, but holds another move")


@pytest.mark.parametrize("seq", [0, 9])
def test_a_winner_marked_as_absent_in_passing(records, seq):
    records[seq].lapses.add(seat=2, cause=game_pb2.CAUSE_NO_SHOW)
    assert fault(records) == (seq, "it marks cy as absent, but is not their resignation")


def test_a_game_stopped_while_the_favourite_leads(records):
    records[50].closing.dice_secret = records[-1].closing.dice_secret
    assert fault(records[:51])[0] == 50
    assert fault(records[:50]) == (49, "the log is sealed before the game's end")


def test_a_seal_by_another_key(records):
    report = audit_entries(reseal(records, HostKey(Ed25519PrivateKey.generate())), "forged")
    assert (report.seq, report.reason) == (len(records), "the seal is not the host's signature of the last record")


@pytest.mark.parametrize(
    ("version", "cause"),
    [(3, "format 3 and rules 1, which need a newer rentier"), (1, "format 1, from before the first release")],
)
def test_a_format_that_cannot_be_read_is_named(records, version, cause):
    records[0].opening.format_version = version
    assert fault(records) == (0, f"it is written in {cause}")


@pytest.mark.parametrize("field", ["edition", "options", "seats"])
def test_an_opening_that_cannot_be_played(records, field):
    records[0].opening.ClearField(field)
    assert fault(records)[0] == 0


def test_a_doctored_board_or_option_passes_only_with_a_warning():
    classic = load_edition()
    dearer = replace(classic.squares[39], rents=(99, 200, 600, 1400, 1700, 2000))
    doctored = play(edition=replace(classic, squares=(*classic.squares[:39], dearer)), salary=500)
    notes = " ".join(audit_entries(doctored, "doctored").notes)
    assert "The edition 'classic' in the log is not one that comes with this rentier" in notes
    assert "The options differ from the preset 'arena': salary = 500." in notes


def test_an_honest_report_names_the_key_and_what_it_cannot_prove():
    report = audit_entries(play(), "honest")
    assert report.host_key == KEY.public.hex()
    assert report.notes == (
        "No outside player gave a nonce, so the host could have chosen the dice before the game began.",
    )
