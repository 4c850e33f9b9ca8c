"""Fills a ladder with games quickly. The real services write every record, of the ladder, its matches and their games.

No program runs. This module takes the runner's place, and the ladder has no clock, so the host plays every default at
once. Each game lasts one round, and so has about 17 records where a real one has hundreds.
"""

import asyncio
from pathlib import Path

from benchmarks.ladder.field import lapse_chances, source_of
from rentier.domain.ladder.settings import HOUSE_BOTS
from rentier.gateway.setup import bot_seats, terms_of
from rentier.records.ids import LADDER
from rentier.server.local_server import local_server
from rentier.server.service_registry import ServiceSet
from rentier.v1 import ladder_pb2 as api
from rentier.v1 import ladder_service_pb2 as host
from rentier.v1.game_service_pb2 import ListBotsRequest
from rentier.v1.ladder_log_pb2 import LadderOpening, LadderSettings
from rentier.v1.lobby_pb2 import Setup
from rentier.v1.tournament_service_pb2 import AwaitTournamentRequest

_AT_ONCE = 16


async def fill(folder: Path, bots: int, games: int) -> str:
    """Makes the ladder if need be, and plays until it has that many games. Returns its id."""
    async with local_server(folder) as local:
        services = local.services
        request = api.GetLadderRequest(ladder_id=await _open(services, bots))
        ladder = (await services.ladder.get_ladder(request)).ladder

        async def run(turns: list[None]) -> None:
            while turns:
                turns.pop()
                await play(services, await take(services))

        trials, matches = bots - ladder.playing, -(-(games - ladder.games) // ladder.settings.table_size)
        for turns in ([None] * trials, [None] * matches):
            await asyncio.gather(*(run(turns) for _ in range(_AT_ONCE)))
        if (played := (await services.ladder.get_ladder(request)).ladder.games) < games:
            raise SystemExit(f"Some matches were void, so the ladder has {played:,} games and not {games:,}.")
        return request.ladder_id


async def take(services: ServiceSet) -> host.Job:
    async with asyncio.timeout(120):
        while not (taken := await services.ladder.take_job(host.TakeJobRequest())).HasField("job"):
            pass
    return taken.job


async def play(services: ServiceSet, job: host.Job) -> None:
    await services.ladder.begin_job(host.BeginJobRequest(match_id=job.match_id))
    waiting = AwaitTournamentRequest(tournament_id=job.match_id)
    while not (progress := await services.tournament.await_tournament(waiting)).over:
        waiting.length = progress.length
        await services.ladder.keep_job(host.KeepJobRequest(match_id=job.match_id))
    await services.ladder.finish_job(host.FinishJobRequest(match_id=job.match_id))


async def _open(services: ServiceSet, bots: int) -> str:
    """Every step is safe to repeat."""
    terms = terms_of(Setup(name="Growth", max_rounds=1), LADDER, 0)
    terms.ClearField("clock")
    house = bot_seats(HOUSE_BOTS, (await services.game.list_bots(ListBotsRequest())).bots, ())
    settings = LadderSettings(cores=_AT_ONCE, enough_games=10**9)
    request = host.OpenLadderRequest(
        key="growth",
        opening=LadderOpening(terms=terms, settings=settings, house_bots=house),
        roster=[api.RosterRow(name=f"bot {number}") for number in range(bots)],
    )
    ladder_id = (await services.ladder.open_ladder(request)).ladder_id
    entrants = (await services.ladder.get_roster(api.GetRosterRequest(ladder_id=ladder_id))).entrants
    for entrant, chance in zip(entrants, lapse_chances(bots), strict=True):
        submission = host.StoreSubmissionRequest(ladder_id=ladder_id, player_id=entrant.player_id)
        submission.file_name, submission.content = "careless.py", source_of(chance)
        await services.ladder.store_submission(submission)
    return ladder_id
