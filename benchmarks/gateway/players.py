"""A remote player who gives every default, so that games last as long as they are allowed to."""

from collections.abc import Callable
from typing import Any

from grpc import aio

from benchmarks.gateway.server import call
from rentier.v1.play_pb2 import Action, PlayRequest


async def new_game(channel: aio.Channel, token: str, rounds: int) -> str:
    setup = {"max_rounds": rounds, "clock": {"preset": "days"}}
    return str((await call(channel, token, "create_game", setup=setup)).game_id)


async def play(channel: aio.Channel, token: str, game_id: str, each_round: Callable[[int], Any] = int) -> int:
    """Returns how many moves it made."""
    await call(channel, token, "join_game", game_id=game_id)
    stream, moves = call(channel, token, "play"), 0
    await stream.write(PlayRequest(follow={"event_id": game_id}))
    async for frame in stream:
        moves += len(frame.outcomes)
        for prompt in frame.prompts:
            each_round(prompt.position.round)
            action = Action(
                game_id=game_id, prompt_id=prompt.id, command_id=prompt.command_id, command=prompt.default_command
            )
            await stream.write(PlayRequest(actions=[action]))
    return moves
