"""Two outside players who have nothing to do with the tournament, and time their moves."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from benchmarks.gateway.server import Served
from rentier.tools.load.channel import RetryingChannel, Target
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION
from rentier.v1.lobby_pb2 import CreateGameRequest, JoinGameRequest
from rentier.v1.play_pb2 import Action, PlayRequest, PlayResponse, Prompt

_PAUSE_S = 0.04
# Each lasts about five minutes. They are made first, since making one is no move, and may have to wait for a rebuild.
_GAMES = 12


class Wait(NamedTuple):
    """`server_cpu_s` is what the server worked meanwhile, which other programs on the machine hardly change."""

    wall_s: float = 0
    server_cpu_s: float = 0


class Bystanders:
    """They buy nothing, so there are many auctions. A move's wait ends with its outcome and the game's next prompt."""

    def __init__(self, server: Served) -> None:
        self.auction_moves = 0
        self._server, self._longest = server, Wait()
        self._frames: asyncio.Queue[tuple[Any, PlayResponse]] = asyncio.Queue()
        self._open: dict[str, dict[int, tuple[Any, Prompt]]] = {}  # by game and seat, each with its player's stream
        self._answered: dict[tuple[str, int], str] = {}  # by game and seat, the last command's id
        self._moved = asyncio.Event()

    async def longest_wait(self) -> Wait:
        """Since this was last asked, and including the move that is under way."""
        self._moved.clear()
        await self._moved.wait()
        longest, self._longest = self._longest, Wait()
        return longest

    async def play(self) -> None:
        """Until it is cancelled."""
        server = self._server
        tokens = [await server.local.token_for(f"{name} {time.time_ns()}") for name in ("ann", "bob")]
        channels = [RetryingChannel(Target(server.local.address, ""), token, 30) for token in tokens]
        try:
            self._open = {game_id: {} for game_id in await _new_games(channels)}
            async with asyncio.TaskGroup() as group:
                for channel in channels:
                    group.create_task(self._read(channel.play()))
                for game_id in list(self._open):
                    await self._play_out(game_id)
                raise RuntimeError("The bystanders have run out of games.")
        finally:
            for channel in channels:
                await channel.close()

    async def _read(self, stream: Any) -> None:
        await stream.write(PlayRequest())
        async for frame in stream:
            self._frames.put_nowait((stream, frame))
        raise RuntimeError("The server has ended a bystander's stream.")

    async def _play_out(self, game_id: str) -> None:
        prompts = self._open[game_id]
        while not prompts:
            await self._next_frame()
        while game_id in self._open:
            stream, prompt = prompts.pop(next(iter(prompts)))
            self._answered[game_id, prompt.seat] = prompt.command_id
            action = Action(
                game_id=game_id, prompt_id=prompt.id, command_id=prompt.command_id, command=prompt.default_command
            )
            began, began_cpu_s, is_answered = time.perf_counter(), self._server.cpu_s, False
            await stream.write(PlayRequest(actions=[action]))
            while not is_answered or (game_id in self._open and not prompts):
                is_answered |= bool((await self._next_frame()).outcomes)
            wait = time.perf_counter() - began, self._server.cpu_s - began_cpu_s
            self._longest = Wait(*map(max, self._longest, wait))
            self.auction_moves += prompt.kind == DECISION_KIND_AUCTION
            self._moved.set()
            await asyncio.sleep(_PAUSE_S)

    async def _next_frame(self) -> PlayResponse:
        stream, frame = await self._frames.get()
        for outcome in frame.outcomes:
            if outcome.refusal:
                raise RuntimeError(f"A bystander's move was refused: {outcome.refusal}")
        for prompt in frame.prompts:
            if prompt.game_id in self._open and prompt.command_id != self._answered.get((prompt.game_id, prompt.seat)):
                self._open[prompt.game_id][prompt.seat] = stream, prompt
        for update in frame.updates:
            if update.over:
                self._open.pop(update.game_id, None)
        return frame


async def _new_games(channels: Sequence[RetryingChannel]) -> list[str]:
    setup, games = {"max_rounds": 1000, "clock": {"preset": "days"}}, []
    for number in range(_GAMES):
        games.append((await channels[0].call(CreateGameRequest(request_id=str(number), setup=setup))).game_id)
        await channels[1].call(JoinGameRequest(game_id=games[-1]))
    return games
