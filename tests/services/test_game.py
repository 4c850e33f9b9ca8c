import pytest

from rentier.audit.game import audit_entries
from rentier.bank.account import GameAccount
from rentier.bots import Bot, Buyer
from rentier.game.live_game import LiveGame
from rentier.rules import Bid, Build
from rentier.v1 import game_pb2
from rentier.v1.auction_pb2 import AuctionResult
from tests.support.games import finish, fixture, play, records_of, reseal


class Forgetful(Buyer):
    """Plays differently unless it has been asked every earlier question."""

    asked = 0

    def on_buy(self, view):
        self.asked += 1
        return super().on_buy(view) if self.asked % 2 and view.random.random() < 0.8 else None

    def on_auction(self, view):
        self.asked += 1
        return Bid(view.legal.bids[0]) if self.asked % 3 else None


def begun(setup, entries=None):
    entries = [] if entries is None else list(entries)
    game = LiveGame(setup, lambda _, entry: entries.append(entry))
    list(game.resume(list(entries), 1000)) if entries else game.start(1000)
    return game, entries


def certificate_of(entries):
    records = [game_pb2.GameRecord.FromString(entry) for entry in entries]
    account = GameAccount(records[0])
    for record, entry in zip(records[:-1], entries, strict=False):
        account.enter(record, entry)
    return account.certify(records[-1], entries[-1])


@pytest.mark.parametrize("rules", ["arena", "classic"])
def test_a_game_resumed_after_any_record_writes_the_same_bytes(rules):
    table = fixture((Forgetful, "random", "trader"), rules, max_rounds=6)
    game, whole = begun(table)
    finish(game)
    for length in range(1, len(whole) - 1):
        game, entries = begun(table, whole[:length])
        finish(game)
        assert entries == whole, length


def test_the_log_says_why_a_bot_got_the_default():
    class Faulty(Bot):
        def on_buy(self, view):
            raise ValueError("no idea")

        def on_auction(self, view):
            return Bid(10**9)

        def on_end(self, view):
            return Build(0)

    entries = play((Faulty, None), max_rounds=5)
    lapses = {
        (record.command.WhichOneof("kind"), lapse.seat, lapse.cause, lapse.detail.partition(":")[0])
        for record in records_of(entries)
        for lapse in record.lapses
    }
    assert lapses >= {
        ("decline", 0, game_pb2.CAUSE_BOT_ERROR, "ValueError"),
        ("close_auction", 0, game_pb2.CAUSE_ILLEGAL_ANSWER, "bid"),
        ("end", 0, game_pb2.CAUSE_ILLEGAL_ANSWER, "build"),
        ("roll", 1, game_pb2.CAUSE_ABSENT, ""),
    }
    assert any("Some moves are defaults" in note for note in audit_entries(entries, "g").notes)


def test_a_broken_invariant_halts_the_game_and_the_bank_refuses_it():
    game, entries = begun(fixture())
    game._state.houses += 1
    finish(game)
    report, certificate = audit_entries(entries, "g"), certificate_of(entries)
    assert "halted without a result" in report.notes[0]
    assert (certificate.ranking, "an invariant is broken" in certificate.refusal) == ([], True)


def test_an_auctions_answers_are_checked_again():
    game, entries = begun(fixture((Bot, Bot)))
    _, bids = game.play(1000, 1000, lambda: True)
    game.settle(bids.number, AuctionResult(taken=[{"answer": {"seat": 0, "amount": 10**6}}]), 1000)
    assert "the result of auction 1 cannot be entered" in records_of(entries)[-1].closing.halt_reason


def test_the_bank_refuses_a_wrong_ranking_a_gap_and_a_bad_seal():
    entries = play(max_rounds=5)
    assert certificate_of(entries).refusal == ""
    assert "hash of the one before" in certificate_of(entries[:3] + entries[4:]).refusal
    assert "seal" in certificate_of([*entries[:-1], entries[-1][:-1] + bytes([entries[-1][-1] ^ 1])]).refusal
    records = records_of(entries)
    records[-1].events[-1].game_ended.worth[0] += 1
    assert "do not balance" in certificate_of(reseal(records)).refusal
