import asyncio
from types import SimpleNamespace

import pytest

from rentier.errors import LimitError
from rentier.gateway.limits import Rate
from rentier.v1.play_pb2 import PlayRequest
from tests.support.gateway import answer_to, failure_of, serving


async def assert_refused(call, reason, figure):
    assert await failure_of(call) == ("RESOURCE_EXHAUSTED", reason)
    assert figure in await call.details()


async def test_each_limit_of_size_is_named(server):
    game, ann = await server.table("ann", bots=["buyer"])
    await assert_refused(ann.create_game(nonce=bytes(300_000)), "SIZE_LIMIT", "262,144 bytes")
    await assert_refused(ann.create_game(nonce=bytes(33)), "NONCE_LIMIT", "32 bytes")
    await assert_refused(ann.create_game(request_id="x" * 65), "ID_LIMIT", "64 characters")
    await assert_refused(ann.create_game(setup={"name": "x" * 101}), "NAME_LIMIT", "100 characters")
    await assert_refused(ann.create_game(setup={"max_rounds": 1001}), "ROUND_LIMIT", "1,000 rounds")
    await assert_refused(ann.create_game(setup={"bots": ["buyer"] * 1001}), "BOT_LIMIT", "1,000 bots")
    await assert_refused(ann.join_game(game_id=game, name="x" * 101), "NAME_LIMIT", "100 characters")
    await assert_refused(ann.follow(cursors={str(n): 0 for n in range(1001)}), "CURSOR_LIMIT", "1,000 games")
    for request, reason, figure in [
        (PlayRequest(actions=[{}] * 1001), "FRAME_LIMIT", "1,000 actions"),
        (PlayRequest(actions=[{"command_id": "x" * 300_000}]), "SIZE_LIMIT", "262,144 bytes"),
    ]:
        stream = (await ann.sit()).stream
        await stream.write(request)
        await assert_refused(stream, reason, figure)
    outcome = await ann.do(await (await ann.sit()).prompt(), command_id="x" * 65)
    assert (outcome.refusal_code, "64 characters" in outcome.refusal) == ("id_limit", True)


async def test_one_tokens_limits_leave_another_alone(tmp_path):
    limits = {"limit_streams": 2, "limit_calls_per_s": 5, "limit_games": 2, "limit_actions_per_s": 5}
    async with serving(tmp_path, **limits) as server:
        game, ann = await server.table("ann", bots=["buyer"])
        bob = await server.caller("player", "bob")
        player_streams = [await ann.sit(), await ann.sit()]
        prompt, _ = [await player_stream.prompt() for player_stream in player_streams]
        await assert_refused(ann.watch_game(game_id=game), "STREAM_LIMIT", "2 open streams")
        assert await bob.watch_game(game_id=game).read()

        await ann.create_game(request_id="1")
        await ann.create_game(request_id="2")
        await assert_refused(ann.create_game(request_id="3"), "GAME_LIMIT", "2 games")
        await ann.create_game(request_id="2")

        calls = [ann.get_grant() for _ in range(200)]
        answers = await asyncio.gather(*map(failure_of, calls))
        await assert_refused(
            calls[answers.index(("RESOURCE_EXHAUSTED", "RATE_LIMIT"))], "RATE_LIMIT", "5 calls a second"
        )
        await bob.create_game()

        await player_streams[0].send(*[answer_to(prompt)] * 200)
        while len(player_streams[0].outcomes) < 200:
            await player_streams[0].read()
        assert {outcome.refusal_code for outcome in player_streams[0].outcomes} == {"", "rate_limit"}


def test_a_rate_allows_a_burst_and_then_its_steady_figure():
    now = SimpleNamespace(ms=0)
    rate = Rate(10, "calls", lambda: now.ms)
    for allowed in (40, 10):
        for _ in range(allowed):
            rate.take("ann")
        with pytest.raises(LimitError, match="10 calls a second, and 40 at once"):
            rate.take("ann")
        rate.forget_idle()
        now.ms += 1000
