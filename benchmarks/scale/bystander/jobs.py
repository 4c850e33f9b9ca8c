"""The large jobs, each done as its user would do it."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import httpx
from google.protobuf.message import Message

from benchmarks.figures import QUICK_BOTS
from benchmarks.gateway.server import Served
from rentier.platform.paging import every_page
from rentier.reports.results.spreadsheets import ENDINGS
from rentier.tools.load.channel import RetryingChannel
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.bank_service_pb2 import GetStatementRequest
from rentier.v1.lobby_pb2 import CreateGameRequest, CreateTournamentRequest
from rentier.v1.notification_service_pb2 import GetFeedRequest
from rentier.v1.watch_pb2 import GetGameRequest

Job = Callable[[], Awaitable[object]]

_ROUNDS = 2
_SHORT_GAME_ROUNDS, _LONG_GAME_ROUNDS = 1, 1000
_POLL_S = 1


@dataclass
class Jobs:
    """Call `prepare` first."""

    server: Served
    folder: Path
    entrants: int
    director: RetryingChannel
    event_id: str = ""
    long_game_id: str = ""

    async def prepare(self) -> None:
        request = CreateTournamentRequest(
            request_id=str(self.entrants),
            setup={"max_rounds": _SHORT_GAME_ROUNDS, "seed": "1"},
            rounds=_ROUNDS,
            regulations={"manual": True},
        )
        # With each run's new token, the same request would make another tournament.
        if not (kept := self.folder / f"tournament-{self.entrants}.txt").exists():
            kept.write_text((await self._ask(request)).tournament_id)
        self.event_id = kept.read_text()
        self.long_game_id = await self._long_game()
        bots = QUICK_BOTS
        rows = "".join(f"bot {n},{bots[n % len(bots)]},club {n // 20}\n" for n in range(self.entrants))
        (self.folder / "sheet.csv").write_text(f"name,bot,club\n{rows}")

    async def is_over(self) -> bool:
        return bool((await self._ask(api.GetTournamentRequest(tournament_id=self.event_id))).finished)

    def of_hosting(self) -> dict[str, Job]:
        sheet = self.folder / "sheet.csv"
        jobs: dict[str, Job] = {"entering": partial(self._remotely, "tournament", "enter", self.event_id, sheet)}
        for number in range(1, _ROUNDS + 1):
            jobs |= {f"the start of round {number}": self._advance, f"play in round {number}": self._follow_play}
        return jobs | {"the close": self._advance}

    def after_the_close(self) -> dict[str, Job]:
        id_, game_id = self.event_id, self.long_game_id
        downloads = {
            f"download of results{ending}, {time}": partial(self._download, f"results{ending}")
            for ending in ENDINGS
            for time in ("first", "second")
        }
        return {
            **downloads,
            "ListRatings": partial(self._ask, api.ListRatingsRequest()),
            "GetFeed": lambda: self._page_through(GetFeedRequest(game_id=game_id)),
            "GetStatement": lambda: self._page_through(GetStatementRequest(game_id=game_id)),
            "export": partial(self._remotely, "export", id_, "--output", self.folder / "event.log"),
            "audit": partial(self._remotely, "audit", id_),
            "fair-play report": partial(self._remotely, "fair-play", id_),
            "rebuild": partial(self._remotely, "rebuild"),
        }

    async def _long_game(self) -> str:
        """Buyers never trade, so most of their games last to the cap."""
        seeds = map(str, count())
        while True:
            setup = {"max_rounds": _LONG_GAME_ROUNDS, "bots": ["buyer"] * 4, "seed": (seed := next(seeds))}
            game_id: str = (await self._ask(CreateGameRequest(request_id=seed, setup=setup))).game_id
            while not (game := await self._ask(GetGameRequest(game_id=game_id))).over:  # noqa: ASYNC110
                await asyncio.sleep(_POLL_S)
            if game.position.round >= _LONG_GAME_ROUNDS:
                return game_id

    async def _advance(self) -> None:
        """Until queries show it."""
        act = {"advance": {}, "request_id": str((await self._agenda()).records)}
        await self._ask(api.DirectRequest(tournament_id=self.event_id, act=act))
        await self._agenda()

    async def _follow_play(self) -> None:
        """As the tournament's web page does, until the round's last result."""
        while (await self._agenda()).in_play:
            await self._ask(api.GetTournamentRequest(tournament_id=self.event_id))
            await self._ask(api.ListStandingsRequest(tournament_id=self.event_id, page_size=100))
            await self._ask(api.ListTablesRequest(tournament_id=self.event_id, page_size=100, search="bot 77"))
            await asyncio.sleep(2 * _POLL_S)

    async def _agenda(self) -> Any:
        return await self._ask(api.GetAgendaRequest(tournament_id=self.event_id))

    async def _page_through(self, request: GetFeedRequest | GetStatementRequest) -> None:
        async for _ in every_page(self._ask, request):
            pass

    async def _ask(self, request: Message) -> Any:
        return await self.director.call(request, passing=["RATE_LIMIT"])

    async def _download(self, name: str) -> None:
        """As a guest."""
        address = f"{self.server.site}/api/events/{self.event_id}/{name}"
        async with (
            httpx.AsyncClient(timeout=None, trust_env=False, verify=False) as client,
            client.stream("GET", address) as response,
        ):
            async for _ in response.raise_for_status().aiter_raw():
                pass

    async def _remotely(self, *arguments: object) -> None:
        """With the server's secret, as its operator, whose calls have no limit to slow them down."""
        command = [sys.executable, "-m", "rentier.cli", *map(str, arguments), f"--server={self.server.local.address}"]
        quiet, settings = asyncio.subprocess.DEVNULL, {"RENTIER_DATA": str(self.folder / "data")}
        process = await asyncio.create_subprocess_exec(*command, env=settings, stdout=quiet)
        try:
            if await process.wait():
                raise RuntimeError(f"This failed: {' '.join(command)}")
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
