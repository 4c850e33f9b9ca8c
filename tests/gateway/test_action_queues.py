"""The way of a stream's actions to a game service that answers only when the test says so."""

import asyncio
from types import SimpleNamespace

import pytest

from rentier.errors import UnavailableError
from rentier.gateway import action_batcher, new_streams
from rentier.gateway.action_batcher import ActionBatcher
from rentier.gateway.action_queues import ActionQueues
from rentier.gateway.limits import MOST_ACTIONS_IN_A_FRAME, Limits, Rate
from rentier.gateway.player_stream import PlayerStream
from rentier.platform.tokens import Identity
from rentier.v1.game_service_pb2 import PerformResponse
from rentier.v1.identity_pb2 import ROLE_PLAYER
from rentier.v1.play_pb2 import Action, FollowRequest, Outcome, PlayRequest, PlayResponse

ANN = Identity(token_id="t", role=ROLE_PLAYER, player_id="ann", issued_ms=0, expires_ms=1)


class Gateway:
    """One stream's queues, and the batcher. No time passes for its rate limit."""

    def __init__(self, actions_per_s=5000):
        self.calls, self.failures = asyncio.Queue(), []
        limits = Limits(calls_per_s=1, actions_per_s=actions_per_s, streams=1, games=1)
        rate = Rate(actions_per_s, "actions", lambda: 0)
        self.batcher = ActionBatcher(SimpleNamespace(partition_count=1), self._perform, rate, limits, lambda: "made")
        self.stream = PlayerStream(None, ANN, FollowRequest(), None)
        self.queues = ActionQueues(self.batcher, ANN, self.stream, self.failures.append)

    async def _perform(self, request):
        self.calls.put_nowait((request, answer := asyncio.Future()))
        return await answer

    async def send(self, *actions):
        await self.queues.read(PlayRequest(actions=actions), frames())

    async def answer(self):
        """Accepts the next call's actions, and returns them."""
        request, answer = await self.calls.get()
        outcomes = [Outcome(game_id=each.game_id, command_id=each.command_id) for each in request.actions]
        answer.set_result(PerformResponse(outcomes=outcomes, receipts=[b"receipt"] * len(outcomes)))
        await asyncio.sleep(0)
        return list(request.actions)

    def frame(self):
        return PlayResponse.FromString(self.stream.next_frame())


async def frames(*requests):
    for request in requests:
        yield request


def action(command_id, game="a", **more):
    return Action(game_id=f"{game}-1-1", command_id=command_id, command={"roll": {}}, **more)


async def test_games_share_a_call_and_each_games_actions_go_one_at_a_time_in_order():
    gateway, too_long = Gateway(), "x" * 65
    await gateway.send(action("a1"), action(too_long), action("a2"), action("b1", "b"))
    assert [each.command_id for each in await gateway.answer()] == ["a1", "b1"]
    assert [each.command_id for each in await gateway.answer()] == ["a2"]
    frame = gateway.frame()
    assert [each.command_id for each in frame.outcomes] == ["a1", too_long, "b1", "a2"]
    assert frame.receipts == [b"receipt", b"", b"receipt", b"receipt"]
    assert gateway.queues.is_idle


async def test_an_action_without_an_id_gets_one_and_keeps_its_other_fields():
    gateway, more = Gateway(), {"then": [{"end": {}}], "orders": {}, "prompt_id": 7}
    await gateway.send(action("", **more))
    assert await gateway.answer() == [action("made", **more)]
    assert [each.command_id for each in gateway.frame().outcomes] == [""]


@pytest.mark.parametrize(("commands", "accepted"), [(1, 20), (5, 4), (50, 1)])
async def test_each_command_of_an_action_counts_against_the_rate(commands, accepted):
    gateway = Gateway(actions_per_s=5)
    await gateway.send(*(action("1", f"g{n}", then=[{"end": {}}] * (commands - 1)) for n in range(30)))
    assert len(await gateway.answer()) == accepted
    assert [each.refusal_code for each in gateway.frame().outcomes].count("rate_limit") == 30 - accepted


async def test_a_failed_call_fails_the_stream_and_the_games_later_actions_are_not_played():
    gateway, failure = Gateway(), UnavailableError("Away.")
    await gateway.send(action("1"), action("2"))
    (await gateway.calls.get())[1].set_exception(failure)
    await asyncio.sleep(0.02)
    assert (gateway.failures, gateway.calls.empty()) == ([failure], True)


async def test_a_closed_streams_waiting_actions_are_dropped():
    gateway = Gateway()
    await gateway.send(action("1"), action("2"))
    gateway.queues.close()
    await gateway.answer()
    assert [each.command_id for each in gateway.frame().outcomes] == ["1"]
    await asyncio.sleep(0.02)
    assert gateway.calls.empty()


async def test_a_client_that_does_not_read_its_outcomes_is_not_read():
    gateway = Gateway()
    refused = PlayRequest(actions=[action("x" * 65)] * MOST_ACTIONS_IN_A_FRAME)
    reading = asyncio.create_task(gateway.queues.read(refused, frames(refused)))
    for is_done in (False, True):
        await asyncio.sleep(0.01)
        assert (reading.done(), len(gateway.frame().outcomes)) == (is_done, MOST_ACTIONS_IN_A_FRAME)
        gateway.queues.note_sent()


async def test_a_cancelled_call_of_act_does_not_harm_the_others_of_its_batch():
    gateway = Gateway()
    gone, staying = (asyncio.create_task(gateway.batcher.act(ANN, action(name, name))) for name in "ab")
    await asyncio.sleep(0)
    gone.cancel()
    await gateway.answer()
    assert (await staying).outcome.command_id == "b"


async def test_only_a_call_of_several_actions_makes_the_next_one_wait(monkeypatch):
    monkeypatch.setattr(action_batcher, "_GAP_PER_ACTION_S", 3600)
    monkeypatch.setattr(action_batcher, "_MOST_GAP_S", 3600)
    gateway = Gateway()
    for games in ("a", "a", "ab"):
        await gateway.send(*(action("1", game) for game in games))
        assert len(await gateway.answer()) == len(games)
    await gateway.send(action("2"))
    await asyncio.sleep(0.02)
    assert gateway.calls.empty()


async def test_actions_wait_while_new_streams_keep_coming(monkeypatch):
    monkeypatch.setattr(new_streams, "_LONGEST_HOLD_S", 3600)
    gateway = Gateway()
    gateway.batcher.new_streams.note_one()
    for number in range(30):
        await gateway.send(Action(game_id=f"g{number}"))
        gateway.batcher.new_streams.note_one()
        await asyncio.sleep(0)
    assert gateway.calls.empty()
    assert len((await gateway.calls.get())[0].actions) == 30


async def test_an_endless_queue_of_new_streams_stops_no_game(monkeypatch):
    monkeypatch.setattr(new_streams, "_LONGEST_HOLD_S", 3600)
    gateway = Gateway()
    await gateway.send(Action(game_id="g"))
    while gateway.calls.empty():
        gateway.batcher.new_streams.note_one()
        await asyncio.sleep(0)
    assert [action.game_id for action in (await gateway.calls.get())[0].actions] == ["g"]
