"""Playing through `Client.seat`, without a `Bot`."""

import pytest

from rentier.client import ConflictError, InputError, Order, Played, RentierError
from rentier.rules import Buy, Claim, End, Mortgage, Redeem, Roll
from rentier.rules.defaults import default_command
from tests.client.hosts import lapses_in, moves_of
from tests.support.command import rentier

EVERYTHING = [Order(name) for name in ("roll", "buy", "auction", "debt", "end")]


def seated(host, client=None, **setup):
    client = client or host.player()
    return client.seat(client.join(host.table(**setup).game_id))


def test_several_commands_are_one_action_that_stops_at_a_refusal(host, caplog):
    with seated(host, options=["dealt_deeds=2"]) as seat:
        seat.set_orders(*EVERYTHING[:-1])
        first, second = seat.wait().me.deeds
        assert seat.act(Mortgage(first), Redeem(second), End()) == Played(count=1, refusal_code="not_mortgaged")
        with pytest.raises(ConflictError, match=r"Call wait\(\) before each act"):
            seat.act(End())
        assert seat.wait().is_mortgaged(first)
        assert seat.act(Redeem(first), Mortgage(second), End()) == Played(count=3, refusal_code="")
        assert (seat.wait().round, seat.result) == (2, None)
        seat.set_orders(*EVERYTHING)
        assert seat.wait() is None
        result = seat.result
    sent = [record for record in host.audited(seat.game_id) if record.command_id]
    assert moves_of(result.seat, sent) == [Mortgage(first), Redeem(first), Mortgage(second), End()]
    assert len({record.command_id for record in sent}) == 2
    assert not caplog.messages  # each receipt is for what was played


@pytest.mark.long
def test_the_receipts_for_orders_and_several_commands_pass_the_audit(host, tmp_path):
    client = host.player(receipts=tmp_path / "kept")
    with seated(host, client, options=["dealt_deeds=2"]) as seat:
        deed = seat.wait().me.deeds[0]
        seat.act(Mortgage(deed), Redeem(deed), End())
        seat.set_orders(*EVERYTHING)
        assert seat.wait() is None
    host.audited(seat.game_id)
    client.export(seat.game_id, tmp_path / "game.rlog")
    run = rentier("audit", tmp_path / "game.rlog", "--receipts", tmp_path / "kept")
    assert run.status == 0, run.out + run.err
    assert "3 receipts" in run.out


def test_orders_can_be_withdrawn(host):
    asked = []
    with seated(host, max_rounds=4) as seat:
        seat.set_orders(Order("roll"))
        while view := seat.wait():
            asked.append((view.round, view.waiting))
            if (view.round, view.waiting) == (2, "end"):
                seat.set_orders()
            seat.act(default_command(view._state))
    assert {number for number, decision in asked if decision == "roll"} == {3, 4}
    assert not lapses_in(host.audited(seat.game_id))


def test_a_refused_command_leaves_the_decision_open(host):
    with seated(host) as seat:
        assert seat.wait().waiting == "roll"
        with pytest.raises(ConflictError, match="You cannot buy") as refusal:
            seat.act(Buy())
        assert refusal.value.reason == "NOT_NOW"
        with pytest.raises(ConflictError, match="at most 50 commands"):
            seat.act(*[Roll()] * 51)
        with pytest.raises(InputError, match="takes commands"):
            seat.act(Roll(), "end")
        assert seat.wait().waiting == "roll"
        assert seat.act(Roll()).count == 1


def test_a_rent_to_claim_is_shown(host):
    with seated(host, rules="strict", options=["dealt_deeds=9", "start_cash=5000"], max_rounds=6) as seat:
        seat.set_orders(*EVERYTHING)
        claims = 0
        while view := seat.wait():
            assert view.me.seat in [claim.owner for claim in view.claims]
            claims += seat.act(Claim()).count
    events = [event for record in host.audited(seat.game_id) for event in record.events]
    assert claims
    assert not any(event.HasField("claim_lapsed") for event in events)


def test_a_seat_is_of_no_use_after_the_game_or_outside_its_block(host):
    with seated(host, max_rounds=1) as seat:
        seat.set_orders(*EVERYTHING)
        assert seat.wait() is None
        with pytest.raises(ConflictError, match="is over"):
            seat.act(Roll())
    assert len(seat.result.ranking) == 2
    with pytest.raises(RentierError, match="inside its `with` block"):
        seat.wait()


def test_a_seat_needs_one_game_of_the_players_own(host):
    with pytest.raises(InputError, match="id of one game"):
        host.player().seat("")
    with seated(host, max_rounds=1) as seat:
        seat.set_orders(*EVERYTHING)
        seat.wait()
    with pytest.raises(InputError, match="no seat"), host.player().seat(seat.game_id):
        pass
