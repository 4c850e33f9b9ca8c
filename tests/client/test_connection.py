"""Tokens, TLS, watching, and what the client says when it cannot go on."""

import socket
import time
from contextlib import closing
from queue import SimpleQueue

import pytest

from rentier.audit import audit_file
from rentier.bots import Bot, Buyer
from rentier.client import (
    Client,
    ConflictError,
    InputError,
    NotFoundError,
    UnauthenticatedError,
    UnavailableError,
)
from rentier.v1.identity_pb2 import RevokeTokenRequest
from tests.client.hosts import host_on_a_thread, lapses_in
from tests.client.relay import Relay
from tests.support.certificates import make_certificate


def test_a_refusal_has_a_type_and_a_reason(host):
    made = host.table(outside=3)
    host.connect().register(made.code, "ann")
    with pytest.raises(ConflictError) as taken:
        host.connect().register(made.code, "Ann")
    assert taken.value.reason == "NAME_TAKEN"
    with pytest.raises(NotFoundError):
        host.player().join("nowhere")
    for token in ("nonsense", "two\nlines", "é"):
        with pytest.raises(UnauthenticatedError):
            host.connect(token)


def test_the_same_secret_comes_back_to_the_same_seat(host):
    code, first, second = host.table().code, host.connect(), host.connect()
    first.register(code, "ann", secret="sixteen letters or more")
    first.close()
    second.register(code, "ann", secret="sixteen letters or more")
    assert [result.name for result in second.play(Buyer)] == ["ann"]


def test_open_events_and_ones_own_are_listed(host):
    ann, bob = host.player(), host.player()
    game = ann.create_game(seats=2, clock="days")
    assert game.id in [event.game_id for event in bob.events()]
    assert bob.events(mine=True) == []
    assert [event.game_id for event in ann.events(mine=True)] == [game.id]


def test_it_gives_up_on_a_server_that_never_answers():
    with closing(socket.socket()) as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(UnavailableError, match=r"No rentier answers at 127.*Gave up after 0.2 seconds\."):
            Client(f"127.0.0.1:{deaf.getsockname()[1]}", "token", patience_s=0.2)


def test_it_gives_up_on_a_server_that_goes_away_in_the_middle_of_a_game(host):
    relay = Relay(host.address, seed=1, chunks=range(30, 31))

    class Saboteur(Bot):
        def on_roll(self, view):
            relay.close()

    token = host.token()
    game = host.connect(token).join(host.table(max_rounds=1000).game_id)
    with pytest.raises(UnavailableError, match="Gave up"):
        host.connect(token, relay.address, patience_s=0.3).play(Saboteur, game)


@pytest.mark.long
def test_a_game_outlasts_the_token_that_it_began_with(host):
    renewals = SimpleQueue()

    class Slow(Bot):
        def on_roll(self, view):
            renewals.get()

    first = host.token(life_s=4)
    client = host.connect(first, on_token=renewals.put)
    [result] = client.play(Slow, client.join(host.table().game_id))
    assert not lapses_in(host.audited(result.game_id))
    with pytest.raises(UnauthenticatedError) as old:
        host.connect(first)
    assert old.value.reason == "TOKEN_EXPIRED"


def test_a_revoked_token_ends_play_with_its_reason(host):
    client = host.player()

    class Banned(Bot):
        def on_roll(self, view):
            host.call(RevokeTokenRequest(token=client.token))
            time.sleep(0.5)  # the stream has a second left, in which a quick game could end

    with pytest.raises(UnauthenticatedError) as revoked:
        client.play(Banned, client.join(host.table(max_rounds=1000).game_id))
    assert revoked.value.reason == "TOKEN_REVOKED"


def test_a_watcher_gets_every_move_and_a_log_that_audits(host, tmp_path):
    client, watcher = host.player(), host.player()
    [result] = client.play(Buyer, client.join(host.table().game_id))
    moves = list(watcher.watch(result.game_id))
    assert [move.seq for move in moves] == [record.seq for record in host.audited(result.game_id) if record.events]
    assert "the ranking by worth is" in moves[-1].story[-1]
    assert moves[-1].position.outcome.worth == result.worth
    watcher.export(result.game_id, tmp_path / "game.rlog")
    assert audit_file(tmp_path / "game.rlog").ok


def test_over_the_limit_of_rate_it_slows_down_and_loses_nothing(tmp_path):
    with host_on_a_thread(tmp_path, limit_actions_per_s=5, limit_calls_per_s=5) as host:
        client = host.player()
        [result] = client.play(Bot, client.join(host.table(max_rounds=7).game_id))
        records = host.audited(result.game_id)
    assert sum(record.seat == result.seat for record in records) > 15
    assert not lapses_in(records)


def test_it_plays_over_tls_and_trusts_no_other_certificate(tmp_path):
    certificate, key = make_certificate(tmp_path / "server")
    with host_on_a_thread(tmp_path / "data", tls_cert_file=certificate, tls_key_file=key) as host:
        client = host.player()
        assert client.play(Buyer, client.join(host.table(max_rounds=1).game_id))
        other = make_certificate(tmp_path / "other")[0]
        for wrong, cause in (({"ca_file": other}, "not trusted"), ({"tls_name": "example.org"}, "another name")):
            with pytest.raises(InputError, match=cause):
                host.connect(client.token, **wrong)
