"""From asking Chromium for a tournament's page until its standings are drawn."""

import asyncio
import shutil
import time
from functools import partial
from pathlib import Path
from statistics import median

from playwright.async_api import Browser, async_playwright

from benchmarks.figures import Figure
from benchmarks.gateway.server import Served, call, served
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, IssueTokenRequest
from rentier.v1.tournament_service_pb2 import DirectRequest, GetAgendaRequest

_SIZES = (100, 10_000)
_ROUNDS = 3
_VISITS = 5
_BATCH = 1000


async def _host(server: Served, entrants: int) -> str:
    """It is left waiting for its close. The games have one round each, since only their results count here."""
    token = (await server.local.services.account.issue_token(IssueTokenRequest(role=ROLE_DIRECTOR))).token
    async with server.connect() as channel:
        ask = partial(call, channel, token)
        terms = {"setup": {"max_rounds": 1}, "rounds": _ROUNDS, "regulations": {"manual": True}}
        id_: str = (await ask("create_tournament", **terms)).tournament_id
        signups = [
            {"name": f"bot {n} of {entrants}", "bot": "buyer", "club": f"club {n // 20}"} for n in range(entrants)
        ]
        for first in range(0, entrants, _BATCH):
            await ask("direct", tournament_id=id_, act={"enter": {"signups": signups[first : first + _BATCH]}})
        for _ in range(_ROUNDS):
            await ask("direct", tournament_id=id_, act={"advance": {}})
            while (await server.local.services.tournament.get_agenda(GetAgendaRequest(tournament_id=id_))).in_play:  # noqa: ASYNC110
                await asyncio.sleep(1)
    return id_


async def _visit(browser: Browser, server: Served, id_: str) -> tuple[float, float]:
    """With an empty cache. The seconds until the standings are there, and then until a search has its answer."""
    async with await browser.new_context() as context:
        page = await context.new_page()
        rows = "count => document.querySelectorAll('tbody tr').length === count"
        began = time.perf_counter()
        await page.goto(f"{server.site}/events/{id_}", wait_until="commit")
        await page.wait_for_function(rows, arg=100)
        opened = time.perf_counter()
        await page.get_by_role("searchbox").fill("bot 77 of")
        await page.wait_for_function(rows, arg=1)
        return opened - began, time.perf_counter() - opened


async def _visits(browser: Browser, folder: Path, ids: list[str], state: str) -> list[Figure]:
    async with served(folder) as server:
        await asyncio.sleep(5)
        small, large = [[await _visit(browser, server, id_) for _ in range(1 + _VISITS)] for id_ in ids]
    title, usual_s = f"{_SIZES[1]:,} entrants, {state}", median(opened for opened, _ in large[1:])
    return [
        Figure(f"{title}: seconds to open", usual_s, most=1),
        Figure(f"{title}: that, times {_SIZES[0]} entrants'", usual_s / median(opened for opened, _ in small[1:])),
        Figure(f"{title}: the first after a restart", large[0][0]),
        Figure(f"{title}: seconds to search", median(searched for _, searched in large[1:])),
    ]


async def standings(folder: Path) -> list[Figure]:
    async with served(folder) as server:
        ids = [await _host(server, size) for size in _SIZES]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        figures = await _visits(browser, folder, ids, "in play")
        async with served(folder) as server:
            for id_ in ids:
                await server.local.services.tournament.direct(DirectRequest(tournament_id=id_, act={"advance": {}}))
        return figures + await _visits(browser, folder, ids, "over")
