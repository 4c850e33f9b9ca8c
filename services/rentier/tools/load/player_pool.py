"""The players of one run, and their tables, where each finished game is replaced."""

import asyncio
import os
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from rentier.client.connection import FIRST_PATIENCE_S
from rentier.errors import InputError, LimitError
from rentier.tools.load.channel import RetryingChannel, Target
from rentier.tools.load.choice import resign
from rentier.tools.load.plan import Shape
from rentier.tools.load.player import LoadPlayer
from rentier.tools.load.run import LoadGame, LoadRun
from rentier.v1.game_pb2 import Clock
from rentier.v1.identity_pb2 import ROLE_OPERATOR, ROLE_PLAYER, GetGrantRequest, IssueTokenRequest
from rentier.v1.lobby_pb2 import CreateGameRequest, JoinGameRequest, Setup

# No prompt times out while it waits its turn, and yet the games of a run that was killed end by themselves.
_CLOCK = Clock(preset="bots", decision_ms=1_800_000, no_show_ms=1_800_000)
_TOKEN_LIFE_S = 10 * 86_400
_CALLS_AT_ONCE = 32
_POLL_S = 0.02


class PlayerPool:
    def __init__(
        self, operator: RetryingChannel, players: list[LoadPlayer], run: LoadRun, tasks: asyncio.TaskGroup
    ) -> None:
        self.operator, self.run = operator, run
        self._players, self._tasks = players, tasks
        self._running = [tasks.create_task(player.run()) for player in players]
        self._tables: list[asyncio.Task[None]] = []
        self._lobby = asyncio.Semaphore(_CALLS_AT_ONCE)
        self._closing = False

    @property
    def tables(self) -> int:
        return len(self._tables)

    async def seat(self, shape: Shape) -> None:
        """Adds tables until there are that many, and returns when each has its first game."""
        numbers = range(self.tables, shape.games)
        try:
            first = await asyncio.gather(*(self._new_game(shape, n, shape.first_rounds_at(n)) for n in numbers))
        except LimitError as limit:
            hint = " Use more --connections, or fewer --games." if limit.reason == "GAME_LIMIT" else ""
            raise LimitError(f"{limit}{hint}", limit.reason) from None
        for number, game_id in zip(numbers, first, strict=True):
            self._tables.append(self._tasks.create_task(self._replace_finished_games(shape, number, game_id)))

    async def settle(self) -> bool:
        """Sends no more, and says whether all that was sent gets its outcome."""
        self.run.pace.hold()
        return await self.until(lambda: not any(player.unanswered for player in self._players))

    async def finish_games(self) -> bool:
        """Withdraws any orders, resigns, and says whether every game ends."""
        self._closing, self.run.choose, self.run.orders = True, resign, None
        self.run.pace.release()
        return await self.until(lambda: all(table.done() for table in self._tables)) and await self.settle()

    async def until(self, holds: Callable[[], bool]) -> bool:
        """Gives up once nothing has moved for `patience_s` seconds."""
        counts, progress, since = self.run.counts, -1, 0.0
        while not holds():
            if progress != (progress := counts.moves + counts.games_over):
                since = time.monotonic()
            elif time.monotonic() - since > self.operator.patience_s:
                return False
            await asyncio.sleep(_POLL_S)
        return True

    def cancel(self) -> None:
        for task in (*self._running, *self._tables):
            task.cancel()

    async def _replace_finished_games(self, shape: Shape, number: int, game_id: str) -> None:
        maker = self._players[shape.players_at(number)[0]]
        while True:
            await self.run.games[game_id].over.wait()
            del self.run.games[game_id]
            maker.made.remove(game_id)
            self.run.counts.games_over += 1
            if self._closing:
                return
            # A game counts against its maker until the bank has certified it.
            game_id = await self._new_game(shape, number, shape.max_rounds, "GAME_LIMIT")

    async def _new_game(self, shape: Shape, table: int, rounds: int, *passing: str) -> str:
        maker, *others = (self._players[number] for number in shape.players_at(table))
        setup = Setup(name="Load", max_rounds=rounds, clock=_CLOCK, private=True)
        request = CreateGameRequest(request_id=secrets.token_hex(8), setup=setup, seats=shape.seats, nonce=_nonce())
        async with self._lobby:
            made = await maker.channel.call(request, passing)
            self.run.games[made.game_id] = LoadGame()
            maker.made.add(made.game_id)
            await asyncio.gather(
                *(each.channel.call(JoinGameRequest(code=made.code, nonce=_nonce())) for each in others)
            )
        self.run.counts.games_begun += 1
        return str(made.game_id)


@asynccontextmanager
async def connected_players(
    target: Target, connections: int, run: LoadRun, patience_s: float
) -> AsyncIterator[PlayerPool]:
    """New players, each connected. If one of them fails for good, so does the block."""
    async with AsyncExitStack() as stack:

        def channel_for(token: str, patience_s: float) -> RetryingChannel:
            stack.push_async_callback((channel := RetryingChannel(target, token, patience_s)).close)
            return channel

        operator = channel_for(target.token, min(patience_s, FIRST_PATIENCE_S))
        grant = (await operator.call(GetGrantRequest())).grant
        if grant.role != ROLE_OPERATOR or grant.event_id:
            raise InputError("The load makes players of its own, which takes a token from `rentier token operator`.")
        operator.patience_s = patience_s
        players = [LoadPlayer(channel_for(token, patience_s), run) for token in await _tokens(operator, connections)]
        async with asyncio.TaskGroup() as tasks:
            pool = PlayerPool(operator, players, run, tasks)
            yield pool
            pool.cancel()


async def _tokens(operator: RetryingChannel, count: int) -> list[str]:
    run, turns = secrets.token_hex(4), asyncio.Semaphore(_CALLS_AT_ONCE)

    async def issue(number: int) -> str:
        request = IssueTokenRequest(role=ROLE_PLAYER, name=f"load {run} {number}", life_s=_TOKEN_LIFE_S)
        async with turns:
            return str((await operator.call(request)).token)

    return await asyncio.gather(*map(issue, range(count)))


def _nonce() -> bytes:
    return os.urandom(16)
