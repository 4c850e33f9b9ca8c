"""A host that rewrites a game before it seals it. Each log passes by itself, and only a receipt belies it."""

import base64
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.audit import audit_file
from rentier.errors import InputError
from rentier.game import receipts
from rentier.records.keys import HostKey
from rentier.records.logfile import pack
from rentier.records.receipts import read_receipt, receipt_of_a_seal, sign_together
from rentier.v1 import game_pb2 as g
from rentier.v1.play_pb2 import Outcome
from rentier.v1.receipt_pb2 import Claim, Receipt
from tests.support.games import KEY
from tests.support.timed import TimedTable

BID, BUY, DECLINE = {"bid": {"amount": 700}}, {"buy": {}}, {"decline": {}}


@pytest.fixture
def audit(tmp_path):
    def audit(entries, *kept, **options):
        (tmp_path / "g.rlog").write_bytes(pack(entries))
        (tmp_path / "g.receipts").write_bytes(b"\n".join(map(base64.b64encode, kept)))
        return audit_file(tmp_path / "g.rlog", receipts=tmp_path if kept else None, **options)

    return audit


def at_a_purchase():
    handler = TimedTable(max_rounds=4)
    return handler, handler.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_BUY)


def at_an_auction():
    handler = TimedTable((None, None), max_rounds=4)
    handler.act(handler.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_BUY), DECLINE)
    return handler, handler.prompt()


def receipt_for(handler, prompt, command):
    assert handler.act(prompt, command) == ""
    return receipts.sign({0: (handler.game, prompt.seat)}, [Outcome(command_id=prompt.command_id)])[0]


def ended(handler):
    handler.assert_audits()
    return handler.entries


def test_an_honest_log_bears_out_its_receipts_also_during_play(audit):
    handler, prompt = at_an_auction()
    behind = handler.entries[:-1]
    kept = receipt_for(handler, prompt, BID)
    assert (audit(handler.entries, kept, partial=True).ok, audit(handler.entries, kept).ok) == (True, False)
    assert "not checked" in audit(behind, kept, partial=True).notes[-1]
    report = audit(ended(handler), kept, receipt_of_a_seal(*handler.entries[-2:], KEY.public))
    assert (report.ok, report.receipts) == (True, 2)


@pytest.mark.parametrize(
    ("instead", "fate"), [(None, "which the log has dropped"), (1, "where the log has [bid amount: 1]")]
)
def test_a_bid_that_is_dropped_or_lowered(audit, instead, fate):
    kept = receipt_for(*at_an_auction(), BID)
    handler, prompt = at_an_auction()
    if instead:
        handler.act(prompt, {"bid": {"amount": instead}})
    report = audit(ended(handler), kept)
    assert report.seq == next(record.seq for record in handler.records if record.command.HasField("close_auction"))
    assert report.reason == f"the host signed a receipt for [bid amount: 700] from ann, {fate}"


@pytest.mark.parametrize(
    ("instead", "fate"), [(None, "which the log has dropped"), (DECLINE, "where the log has [decline]")]
)
def test_a_move_that_is_dropped_or_rewritten(audit, instead, fate):
    kept = receipt_for(*at_a_purchase(), BUY)
    handler, prompt = at_a_purchase()
    seq = len(handler.entries)
    if instead:
        handler.act(prompt, instead)
    report = audit(ended(handler), kept)
    assert (report.seq, report.reason) == (seq, f"the host signed a receipt for [buy] from ann, {fate}")


def test_a_past_that_is_rewritten_around_the_move(audit):
    kept = receipt_for(*at_a_purchase(), BUY)
    handler, prompt = at_a_purchase()
    handler.wait(1)
    handler.act(prompt, BUY)
    report = audit(ended(handler), kept)
    assert (report.seq, "rewritten" in report.reason) == (read_receipt(kept)[1].seq, True)


def test_a_second_sealed_log_of_one_game(audit):
    first, prompt = at_a_purchase()
    first.act(prompt, BUY)
    assert not audit(ended(at_a_purchase()[0]), receipt_of_a_seal(*ended(first)[-2:], KEY.public)).ok


def test_a_player_cannot_frame_the_host(audit):
    handler, prompt = at_a_purchase()
    true = receipt_for(handler, prompt, BUY)
    false, claim = Receipt.FromString(true), read_receipt(true)[1]
    claim.command.MergeFrom(Claim(command=DECLINE).command)
    false.claim = claim.SerializeToString()
    with pytest.warns(UserWarning, match="Line 2 of .* proves nothing; 1 line passed over"):
        assert audit(ended(handler), true, false.SerializeToString()).ok
    with pytest.raises(InputError, match="holds no receipt"):
        audit(handler.entries, false.SerializeToString())
    other = HostKey(Ed25519PrivateKey.from_private_bytes(bytes(32)))
    [foreign] = sign_together([false.claim], other)
    assert f"is by {other.public.hex()}" in audit(handler.entries, foreign).reason
    with pytest.warns(UserWarning, match="proves nothing"):
        assert audit(handler.entries, true, foreign, key=KEY.public.hex()).ok


def test_a_host_cannot_sign_a_receipt_that_binds_it_to_nothing(audit):
    handler, prompt = at_an_auction()
    true = read_receipt(receipt_for(handler, prompt, BID))[1]

    def signed(**changes):
        fields = {field.name: value for field, value in true.ListFields()} | changes
        return sign_together([Claim(**fields).SerializeToString()], KEY)[0]

    assert [read_receipt(signed(command=None)), read_receipt(signed(command_seq=10**6))] == [None, None]
    first = handler.entries[0]
    assert (
        read_receipt(
            Receipt(
                last_record=first, host_key=KEY.public, signature=KEY.sign(sha256(first).digest())
            ).SerializeToString()
        )
        is None
    )
    assert "has dropped" in audit(ended(handler), signed(command_seq=1)).reason


def test_a_bid_that_is_lost_in_a_halt_is_not_counted_as_borne_out(audit):
    handler, prompt = at_an_auction()
    kept = receipt_for(handler, prompt, BID)
    handler.game.stop(handler.now, "a fire drill")
    report = audit(handler.entries, kept)
    assert (report.ok, report.receipts, "not checked" in report.notes[-1]) == (True, 0, True)


@pytest.mark.parametrize("count", [1, 2, 3, 5, 8, 13])
def test_claims_share_one_signature_and_each_stands_alone(count):
    claims = [Claim(seq=seq, game_id="g", command=BUY) for seq in range(count)]
    signed = sign_together([claim.SerializeToString() for claim in claims], KEY)
    assert list(map(read_receipt, signed)) == [(KEY.public, claim) for claim in claims]
    assert len({Receipt.FromString(each).signature for each in signed}) == 1


def test_a_receipt_shows_no_hash_of_a_rivals_bid():
    handler, prompts = at_an_auction()[0], []
    for seat in (0, 1):
        prompts.append(handler.prompt(seat))
        handler.act(prompts[-1], BID)
    outcomes = [Outcome(command_id=prompt.command_id) for prompt in prompts]
    signed = receipts.sign({seat: (handler.game, seat) for seat in (0, 1)}, outcomes)
    assert [(read_receipt(each)[1].seat, list(Receipt.FromString(each).path)) for each in signed] == [(0, []), (1, [])]


def saved_again(audit, folder, line_end, encoding):
    handler, prompt = at_a_purchase()
    audit(handler.entries, receipt_for(handler, prompt, BUY), receipt_of_a_seal(*ended(handler)[-2:], KEY.public))
    path = folder / "g.receipts"
    path.write_bytes(path.read_text().replace("\n", line_end).encode(encoding))
    return path


@pytest.mark.parametrize("line_end", ["\r\n", " \n\n"])
def test_a_file_of_receipts_may_have_other_line_ends(audit, tmp_path, line_end):
    assert audit_file(tmp_path / "g.rlog", receipts=saved_again(audit, tmp_path, line_end, "utf-8")).receipts == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_of_receipts_with_a_byte_order_mark_is_refused_with_the_line(audit, tmp_path, encoding):
    path = saved_again(audit, tmp_path, "\n", encoding)
    with pytest.raises(InputError, match=r"Line 1 .* without a byte-order mark"):
        audit_file(tmp_path / "g.rlog", receipts=path)
