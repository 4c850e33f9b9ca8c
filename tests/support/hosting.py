"""The real services in the test's own process."""

import asyncio
from contextlib import asynccontextmanager

from rentier.audit.game import Requirements
from rentier.audit.log_reader import LogReader
from rentier.audit.tournament import TournamentAudit
from rentier.platform.log import partitions_of, scan
from rentier.platform.rpc.methods import METHODS
from rentier.records.codec import edition_message, options_message
from rentier.records.ids import is_a_ladder
from rentier.rules import load_edition, preset
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT, Seat
from rentier.v1.tournament_pb2 import Terms


def application(entrants=8, rounds=2, rules="arena", seed="1", bots=("trader", "buyer", "cautious", "random"), **more):
    terms = Terms(
        rounds=rounds,
        rules=rules,
        edition=edition_message(load_edition()),
        options=options_message(preset(rules, **{"max_rounds": 25} | more)),
    )
    seats = [Seat(name=f"bot {n}", bot=bots[n % len(bots)], control=CONTROL_HOUSE_BOT) for n in range(entrants)]
    return api.OpenTournamentRequest(terms=terms, entrants=seats, seed=seed)


async def until(condition, patience_s=120):
    async with asyncio.timeout(patience_s):
        while not (found := await condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


async def result_of(tournaments, request):
    """Hosts or resumes a tournament, and returns its standings and tables."""
    id_ = (await tournaments.open_tournament(request)).tournament_id

    async def is_over():
        return (await tournaments.get_tournament(api.GetTournamentRequest(tournament_id=id_))).finished

    await until(is_over)
    standings = await tournaments.list_standings(api.ListStandingsRequest(tournament_id=id_))
    tables = await tournaments.list_tables(api.ListTablesRequest(tournament_id=id_))
    for line in standings.standings:
        line.placed.ClearField("rating")  # it also depends on what these names have played before
    return list(standings.standings), list(tables.tables)


async def streams(log, topic, starts=None):
    """The values of a whole topic, or from these offsets on, by key."""
    found = {}
    for partition in partitions_of(log, topic):
        async for page in scan(log, partition, starts[partition] if starts else 0, await log.end(partition)):
            for entry in page.entries:
                found.setdefault(entry.key, []).append(entry.value)
    return found


@asynccontextmanager
async def in_background(*jobs):
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.sleep(0)
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def stored_streams(services, tournament_id):
    """As an exported tournament or ladder holds them."""
    loop, methods = asyncio.get_running_loop(), {method.request: method for method in METHODS}

    def call(request):
        method = methods[type(request)]
        answer = getattr(getattr(services, method.service), method.name)(request)
        return asyncio.run_coroutine_threadsafe(answer, loop).result()

    read = LogReader(call).ladder if is_a_ladder(tournament_id) else LogReader(call).tournament
    return await asyncio.to_thread(lambda: list(map(list, read(tournament_id))))


def audit_streams(streams, receipts=None, **demands):
    return TournamentAudit("file", Requirements(**demands), receipts).run(iter(streams), jobs=1)


async def audit_stored(services, tournament_id, partial=False):
    return audit_streams(await stored_streams(services, tournament_id), partial=partial)
