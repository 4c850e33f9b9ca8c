"""No move is lost or doubled, whatever happens to the connection or the server."""

from collections import Counter
from contextlib import closing
from threading import Semaphore

import pytest

from rentier.bots import Trader
from tests.client.diary import moves_in, with_a_diary
from tests.client.hosts import HostProcess, lapses_in, meanwhile, moves_of
from tests.client.relay import Relay


class AllOver(Exception):
    pass


def play_all(client, kind, games):
    """On one stream, which carries all of the player's games."""
    results = []

    def note(result):
        results.append(result)
        if len(results) == games:
            raise AllOver

    with pytest.raises(AllOver):
        client.play(kind, on_result=note)
    return results


def assert_played_as_decided(host, results, kind):
    logs = [(result.seat, host.audited(result.game_id)) for result in results]
    assert Counter(tuple(moves_of(*log)) for log in logs) == Counter(tuple(moves_in(each)) for each in kind.diaries)
    assert not any(lapses_in(records) for _, records in logs)
    assert not any(result.defaults for result in results)


def test_a_bot_whose_connection_is_cut_is_asked_each_question_once(host):
    token, kind = host.token(), with_a_diary(Trader)
    for seed in "12":
        host.connect(token).join(host.table(bots=["trader"], max_rounds=10, seed=seed).game_id)
    with closing(Relay(host.address, seed=1, chunks=range(2, 40))) as relay:
        results = play_all(host.connect(token, relay.address, patience_s=120), kind, 2)
    assert relay.cuts >= 3
    assert_played_as_decided(host, results, kind)


@pytest.mark.long
def test_a_bot_whose_connection_is_cut_and_whose_server_is_killed_loses_and_doubles_no_move(tmp_path):
    decisions = Semaphore(0)
    kind = with_a_diary(Trader, decisions.release)
    with closing(HostProcess(tmp_path)) as host, closing(Relay(host.address, seed=2, chunks=range(2, 120))) as relay:
        token = host.token()
        for seed in "1234":
            # The usual clock of bots, so the server's downtime must not be charged to the player.
            table = host.table(bots=["trader", "cautious"], clock={"preset": "bots"}, max_rounds=50, seed=seed)
            host.connect(token).join(table.game_id)
        with host.connect(token, relay.address, patience_s=120) as client:
            playing = meanwhile(play_all, client, kind, 4)
            for count in (40, 70, 100):
                assert all(decisions.acquire(timeout=300) for _ in range(count))
                host.kill()
                assert not playing.done()
                host.start()
            results = playing.result()
        assert relay.cuts >= 10
        assert_played_as_decided(host, results, kind)
