"""Keeps one program running for each seat that has one, for as long as its game lasts."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress

from rentier.errors import InputError, RentierError
from rentier.platform.console import warn
from rentier.platform.peers import Accounts, Tournaments
from rentier.platform.retry import with_retries
from rentier.runner.lineup import Lineup
from rentier.runner.open_games import open_games
from rentier.runner.process import ProgramProcess, log_of
from rentier.runner.receipts import drop_foreign_receipts
from rentier.runner.sandbox.mounts import FileView
from rentier.runner.start_limiter import SECONDS_EACH, StartLimiter
from rentier.v1.account_service_pb2 import RevokeRequest
from rentier.v1.act_pb2 import Act
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.identity_pb2 import ROLE_PLAYER, IssueTokenRequest
from rentier.v1.tournament_pb2 import TableSeated
from rentier.v1.tournament_service_pb2 import DirectRequest, OpenTournamentResponse

_REVOKING_S = 2
_GAME_ENDING_S = 0.5


class Supervisor:
    """Only the programs in `views` are started."""

    def __init__(
        self,
        tournaments: Tournaments,
        accounts: Accounts,
        gateway: str,
        lineup: Lineup,
        views: Mapping[str, FileView | None],
        opened: OpenTournamentResponse,
        host_key: bytes,
    ) -> None:
        self._tournaments, self._accounts = tournaments, accounts
        self._gateway, self._lineup, self._views = gateway, lineup, views
        self._id, self._resuming, self._host_key = opened.tournament_id, opened.existed, host_key
        self._group, self._start_limiter = asyncio.TaskGroup(), StartLimiter()
        self._playing: dict[tuple[str, str], asyncio.Task[None]] = {}  # by game and player
        self._latest: dict[str, asyncio.Task[None]] = {}  # by player
        self._reported: set[str] = set()

    @asynccontextmanager
    async def run(self) -> AsyncIterator[None]:
        """All the programs are ended when the block is left."""
        folder = self._lineup.logs / self._id
        folder.mkdir(parents=True, exist_ok=True)
        warn(f"The programs' output is kept in {folder}.")
        async with self._group:
            following = self._group.create_task(self._follow())
            yield
            following.cancel()
            self._seat([])

    async def _follow(self) -> None:
        async for games in open_games(self._tournaments, self._id):
            self._seat(games)
            if self._resuming and len(self._playing) > self._start_limiter.at_once:
                await self._add_time_for_restarts()
            self._resuming = False

    def _seat(self, games: Sequence[TableSeated]) -> None:
        """Ends the programs of all other games, and starts those that these lack, table by table."""
        wanted = {
            (game.game_id, seat.player_id): seat
            for game in games
            for seat in game.seats
            if seat.control == CONTROL_OUTSIDE and seat.bot in self._views
            if seat.player_id not in game.removed
        }
        for key in self._playing.keys() - wanted.keys():
            self._playing.pop(key).cancel()
        for (game_id, player_id), seat in wanted.items():
            if (game_id, player_id) not in self._playing:
                task = self._group.create_task(self._play(game_id, seat, self._latest.get(player_id)))
                self._playing[game_id, player_id] = self._latest[player_id] = task

    async def _add_time_for_restarts(self) -> None:
        """When a tournament resumes, the players' clocks are running while their programs wait to be started."""
        time = Act.AddTime(span_ms=len(self._playing) * SECONDS_EACH * 1000)
        act = Act(by="host", why="The host is starting the programs again.", add_time=time)
        with suppress(InputError):  # the games have ended meanwhile
            await with_retries(self._tournaments.direct)(DirectRequest(tournament_id=self._id, act=act))

    async def _play(self, game_id: str, seat: Seat, previous: asyncio.Task[None] | None) -> None:
        """Lasts until it is cancelled. No entrant has two processes at once."""
        if previous:
            await asyncio.wait([previous])
        log = log_of(self._lineup.logs / self._id, seat, game_id)
        command, token_id = self._lineup.commands[seat.bot], ""
        process = ProgramProcess(command.words, self._views[seat.bot], self._lineup.memory_bytes, log)
        try:
            async with self._start_limiter:  # first come, first served
                request = IssueTokenRequest(
                    role=ROLE_PLAYER, event_id=game_id, player_id=seat.player_id, name=seat.name
                )
                issued = await with_retries(self._accounts.issue_token)(request)
                token_id = issued.grant.token_id
                await self._start_limiter.wait_until_started(await process.start(self._gateway, issued.token))
            if trouble := await process.trouble():
                await asyncio.sleep(_GAME_ENDING_S)  # one that fails because its game has just ended is no news
                self._report(seat, f"{trouble}; see {log}")
            await asyncio.Future()
        except (OSError, InputError) as error:
            self._report(seat, f"could not be started: {error}")
        finally:
            await asyncio.gather(process.end(), self._revoke(token_id))
            await asyncio.to_thread(drop_foreign_receipts, process.receipts, self._host_key)

    async def _revoke(self, token_id: str) -> None:
        """A host that stops in the middle of a game must leave no token that can play in it."""
        if token_id:
            with suppress(RentierError, TimeoutError):  # the server may be what has stopped
                async with asyncio.timeout(_REVOKING_S):
                    await self._accounts.revoke(RevokeRequest(token_id=token_id))

    def _report(self, seat: Seat, trouble: str) -> None:
        if seat.player_id not in self._reported:
            self._reported.add(seat.player_id)
            warn(f"The program of {seat.name} {trouble.removesuffix('.')}.")
