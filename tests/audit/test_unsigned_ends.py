"""Anybody can write an unsigned end, so it must never pass for the host's word."""

from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.audit.game import Requirements, audit_entries
from rentier.records.chain import Chain
from rentier.records.keys import HostKey
from rentier.records.receipts import read_receipt, receipt_of_a_seal
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_pb2 import TournamentRecord
from tests.support.forks import REQUEST, after_game, id_of
from tests.support.games import KEY, play
from tests.support.hosting import audit_streams
from tests.support.tournaments import host

GAME = play(max_rounds=3)
OWN, *GAMES = host(REQUEST)
PARTIAL = Requirements(frozenset([KEY.public]), partial=True)
STRANGER = HostKey(Ed25519PrivateKey.generate())


def ended(entries, *records, key=None):
    chain = Chain(id_of(entries), entries)
    more = [chain.link(record.SerializeToString()) for record in records]
    return [*entries, *more, chain.seal(key) if key else chain.end_unsigned()]


def halted(entries, key=None):
    return ended(entries, GameRecord(closing={"halt_reason": "lost"}), key=key)


def called_off(key=None):
    records = TournamentRecord(act={"cancel": {}, "why": "lost"}), TournamentRecord(closing={"cancel_reason": "lost"})
    return ended(OWN[:12], *records, key=key)


def test_it_passes_only_a_partial_audit_which_says_what_it_is():
    assert "no signature" in audit_entries(halted(GAME[:9]), "g").reason
    assert "no signature" in audit_streams([called_off()]).reason
    game = audit_entries(halted(GAME[:9]), "g", PARTIAL)
    tournament = audit_streams([called_off(), halted(GAMES[0][:9])], partial=True)
    for report in (game, tournament):
        assert (report.ok, report.finished) == (True, False)
        assert "Anybody could have written that end" in report.notes[0]
        assert report.notes[1].startswith("It says that")
    assert not tournament.final_hash


@pytest.mark.parametrize(("key", "cause"), [(STRANGER, "not the host's signature"), (KEY, "secret is not the one")])
def test_no_seal_makes_up_for_the_secret(key, cause):
    assert cause in audit_entries(halted(GAME[:9], key), "g", PARTIAL).reason
    assert cause in audit_streams([called_off(key)], partial=True).reason


def test_it_cannot_follow_a_result_or_a_move():
    for length in (9, -1):
        assert "can only follow" in audit_entries(ended(GAME[:length]), "g", PARTIAL).reason
        assert "can only follow" in audit_streams([ended(OWN[:length])], partial=True).reason
    assert "comes after the seal" in audit_entries([*halted(GAME[:9]), GAME[9]], "g", PARTIAL).reason


def test_it_cannot_be_slipped_into_a_sealed_tournament():
    own, first, unplayed = *after_game(1, lambda game: {"cancel": {}}), GAMES[1]
    assert audit_streams([own, first]).ok
    report = audit_streams([own, first, halted(unplayed[:9])])
    assert "the host had the key" in report.games[1].reason


def test_a_receipt_shows_that_the_game_went_on():
    key, claim = read_receipt(receipt_of_a_seal(GAME[-2], GAME[-1], KEY.public))
    assert claim.hash == sha256(GAME[-2]).digest()
    demands = Requirements(partial=True, receipts=[(key, claim.SerializeToString())])
    assert "the host signed a receipt" in audit_entries(halted(GAME[:9]), "g", demands).reason
