import asyncio
import json
import signal
from contextlib import closing
from itertools import cycle

import pytest

from rentier.cli.operating import load
from rentier.tools.load import verification
from rentier.tools.load.choice import choose
from rentier.tools.load.move_log import AcknowledgedMove, MoveLog
from rentier.tools.load.plan import LoadPlan, Shape
from rentier.tools.load.player_pool import connected_players
from rentier.tools.load.run import LoadRun
from rentier.tools.load.verification import differences
from rentier.v1.commands_pb2 import Command
from rentier.v1.game_pb2 import DECISION_KIND_BUY, GameRecord
from tests.load.targets import target_for


@pytest.fixture(scope="module")
def game(host):
    """What was acknowledged in a real game with auctions, and its log."""
    buys = cycle([False, True])

    def declining(prompt):
        return prompt.default_command if prompt.kind == DECISION_KIND_BUY and not next(buys) else choose(prompt)

    async def play(run):
        async with connected_players(target_for(host), 2, run, 60) as pool:
            await pool.seat(Shape(1, 2, 2, 100))
            run.pace.release()
            assert await pool.until(lambda: run.counts.bids >= 4)
            assert await pool.finish_games()
            [game_id] = run.move_log.games
            return run.move_log.moves_of(game_id), await verification._entries(pool.operator, game_id)

    with closing(MoveLog()) as move_log:
        return asyncio.run(play(LoadRun(move_log=move_log, choose=declining)))


def place_of(entries, wanted):
    return next(seq for seq, entry in enumerate(entries) if wanted(GameRecord.FromString(entry)))


def test_a_sound_log_has_every_move(game):
    assert list(differences(*game, settled=True)) == []


def test_a_lost_move_and_a_doubled_one_are_found(game):
    moves, entries = game
    seq = place_of(entries, lambda record: record.command.HasField("end"))
    name = f"the acknowledged command {GameRecord.FromString(entries[seq]).command_id}"
    assert list(differences(moves, entries[:seq] + entries[seq + 1 :], True)) == [f"{name} is not in the log"]
    assert list(differences(moves, [*entries, entries[seq]], True)) == [f"{name} is in the log 2 times"]


def test_a_changed_bid_is_found(game):
    moves, entries = game
    seq = place_of(entries, lambda record: record.answer_ids)
    record = GameRecord.FromString(entries[seq])
    record.command.close_auction.answers[0].amount = 99_999
    [fault] = differences(moves, [*entries[:seq], record.SerializeToString(), *entries[seq + 1 :]], True)
    assert "amount: 99999" in fault


def test_a_move_with_no_acknowledgement_is_a_fault_once_all_have_had_their_outcome(game):
    (first, *others), entries = game
    [fault] = differences(others, entries, settled=True)
    assert fault == f"the command {first.command_id} is in the log, and was never acknowledged"
    assert list(differences(others, entries, settled=False)) == []


def test_the_ledger_gives_each_game_its_own_moves():
    moves = [AcknowledgedMove(f"{n:x}", n % 4, n, Command(bid={"amount": n}).SerializeToString()) for n in range(4500)]
    with closing(MoveLog()) as move_log:
        for move in moves:
            move_log.note("ab"[move.seq % 2], move)
        assert (move_log.moves_of("a"), move_log.moves_of("b")) == (moves[::2], moves[1::2])


def test_a_log_that_fails_its_audit_fails_the_run(host, monkeypatch, capsys):
    read = verification._entries

    async def unsealed(operator, game_id):
        return (await read(operator, game_id))[:-1]

    monkeypatch.setattr(verification, "_entries", unsealed)
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)
    assert load.run(LoadPlan(Shape(1, 2, 2, 100), 10, 0.1, 0, True, 60), target_for(host), as_json=True) == 1
    [fault] = json.loads(capsys.readouterr().out)["verified"]["faults"]
    assert "the audit fails" in fault
