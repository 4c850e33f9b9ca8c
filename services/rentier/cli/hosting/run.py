"""`rentier tournament run`."""

import asyncio
import sys
from collections.abc import Mapping
from contextlib import nullcontext, redirect_stdout

from rentier.bots.roster import Listing
from rentier.cli.hosting.check import bots_for, read_entrants
from rentier.cli.hosting.host_choice import check_jobs, host_for
from rentier.cli.hosting.options import RunOptions
from rentier.cli.hosting.outcome import Outcome, in_json, outcome_of
from rentier.cli.hosting.program_checks import prepare
from rentier.cli.hosting.programs import read_lineup
from rentier.cli.hosting.progress import introduce, watch
from rentier.cli.hosting.request import request_for
from rentier.cli.hosting.standings import say_standings
from rentier.platform.console import say_json, warn
from rentier.platform.retry import with_retries
from rentier.reports.sheets.namesakes import numbered_by_row
from rentier.runner.lineup import Lineup
from rentier.runner.sandbox.mounts import FileView
from rentier.runner.supervisor import Supervisor
from rentier.server.location import Location
from rentier.text.words import counted
from rentier.tournament.creation import new_with_field
from rentier.v1.tournament_service_pb2 import OpenTournamentRequest

_SLOW_BOT = "A bot may be slow, or see `rentier status` and the services' logs."
_SLOW_PLAYER = "A player who is slow, or has not come, is waited for until their time is up."


def run(call: RunOptions) -> None:
    where = Location(call.data, call.server)
    bots, roster = bots_for(where, call.registrations or [])
    lineup = read_lineup(call, where, bots)
    entrants = read_entrants(call.sheet, call.encoding, [*bots, *lineup.commands], call.columns or [])
    request, backend = request_for(call, entrants, bots, lineup.assign(entrants)), where.backend()
    if (by_row := numbered_by_row(entrants)) != list(entrants):
        request.entrants_by_row.extend(request_for(call, by_row, bots, lineup.assign(by_row)).entrants)
    new_with_field(request)  # a refused call leaves no data folder behind
    check_jobs(call, where)
    views = prepare(call, where, lineup) if lineup.commands else {}
    if _without_a_bot(request) and not request.terms.HasField("clock"):
        warn(f"The default move is played for {counted(_without_a_bot(request), 'entrant')} without a bot.")
    try:
        with redirect_stdout(sys.stderr):  # bots may print
            outcome = asyncio.run(_host(call, where, roster, lineup, views, request))
    except KeyboardInterrupt:
        going_on = f"; the cluster plays on{', without the programs' if call.programs else ''}" if where.server else ""
        warn(f"Stopped{going_on}. The same command resumes the tournament.")
        raise
    for table in outcome.tables:
        if table.void_reason and not outcome.cancel_reason:
            warn(f"Game {table.game_id} is void: {table.void_reason}")
    if call.as_json:
        say_json(in_json(outcome))
    else:
        say_standings(outcome, backend.option)


def _without_a_bot(request: OpenTournamentRequest) -> int:
    return sum(not seat.bot for seat in request.entrants)


async def _host(
    call: RunOptions,
    where: Location,
    roster: Mapping[str, Listing],
    lineup: Lineup,
    views: Mapping[str, FileView | None],
    request: OpenTournamentRequest,
) -> Outcome:
    timed = request.terms.HasField("clock")
    async with host_for(call, where, roster) as (services, gateway):
        opened = await with_retries(services.tournament.open_tournament)(request)  # a large field outlasts a deadline
        now = await introduce(services, opened)
        if not now.finished:
            if timed and (people := _without_a_bot(request)):
                token = f"rentier token player --event {now.tournament_id} --name NAME {where.backend().option}"
                warn(f"{counted(people, 'entrant')} without a bot must connect to {gateway}: see `{token.rstrip()}`.")
            async with (
                Supervisor(services.tournament, services.account, gateway, lineup, views, opened, now.host_key).run()
                if views  # without programs there may be no account service
                else nullcontext()
            ):
                now = await watch(services, now, _SLOW_PLAYER if timed else _SLOW_BOT)
        return await outcome_of(services, now)
