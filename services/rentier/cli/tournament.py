"""`rentier tournament run`."""

import asyncio
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from rentier.bots.roster import Listing
from rentier.cli.backend import Backend, Where
from rentier.cli.entrants import bots_for, read_entrants
from rentier.cli.patience import patiently
from rentier.cli.terminal import progress_bar, say, say_json, say_table, warn
from rentier.cli.wiring import Services
from rentier.errors import InputError
from rentier.records.codec import edition_message, options_message
from rentier.rules import SetupError, load_edition
from rentier.rules.options import hosted_preset
from rentier.runtime.paging import every_page
from rentier.sheets import Entrant
from rentier.story import counted
from rentier.tournament.application import accept
from rentier.v1 import game_pb2
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.game_service_pb2 import HostedBot, ListBotsRequest
from rentier.v1.tournament_pb2 import Terms

_POLL_S = 0.2
_QUIET_POLLS = 300


@dataclass(frozen=True)
class Call:
    sheet: Path
    encoding: str | None
    registrations: Sequence[str]
    name: str
    format: str
    rounds: int | None
    rules: str
    seed: int | None


@dataclass(frozen=True)
class _Outcome:
    id: str
    standings: list[api.StandingLine]
    tables: list[api.TableLine]


def run(call: Call, where: Where, as_json: bool) -> None:
    bots, roster = bots_for(where, call.registrations)
    entrants = read_entrants(call.sheet, call.encoding, bots)
    request, backend = _request(call, entrants, bots), where.backend()
    accept(request)  # a refused call leaves no data folder behind
    if absent := sum(entrant.bot is None for entrant in entrants):
        warn(f"The default move is played for {counted(absent, 'entrant')} without a bot.")
    try:
        with redirect_stdout(sys.stderr):  # bots may print
            outcome = asyncio.run(_host(backend, roster, request))
    except KeyboardInterrupt:
        warn(f"Stopped{'; the cluster plays on' if where.server else ''}. The same command resumes the tournament.")
        raise
    for table in outcome.tables:
        if table.void_reason:
            warn(f"Game {table.game_id} is void: {table.void_reason}")
    if as_json:
        _say_json(outcome)
    else:
        _say_standings(outcome, backend)


def _request(call: Call, entrants: Sequence[Entrant], bots: Mapping[str, HostedBot]) -> api.OpenTournamentRequest:
    edition = load_edition()
    try:
        options = hosted_preset(call.rules, edition)
    except SetupError as error:
        raise InputError(str(error)) from None
    terms = Terms(
        name=call.name,
        format=call.format,
        rounds=call.rounds,
        rules=call.rules,
        edition=edition_message(edition),
        options=options_message(options),
    )
    request = api.OpenTournamentRequest(terms=terms, seed=None if call.seed is None else str(call.seed))
    for entrant in entrants:
        seat = request.entrants.add(name=entrant.public_name, control=game_pb2.CONTROL_OUTSIDE)
        if entrant.bot:
            bot = bots[entrant.bot]
            seat.control = game_pb2.CONTROL_HOUSE_BOT if bot.house else game_pb2.CONTROL_REGISTERED_BOT
            seat.bot, seat.bot_hash = bot.name, bot.code_hash
    return request


async def _host(backend: Backend, roster: Mapping[str, Listing], request: api.OpenTournamentRequest) -> _Outcome:
    async with backend.hosting(roster) as services:
        opened = await services.tournament.open_tournament(request)
        await _watch(services, opened)
        id_ = opened.tournament_id
        standings = every_page(
            patiently(services.tournament.list_standings), api.ListStandingsRequest(tournament_id=id_)
        )
        tables = every_page(patiently(services.tournament.list_tables), api.ListTablesRequest(tournament_id=id_))
        return _Outcome(
            id_,
            [line async for page in standings for line in page.standings],
            [line async for page in tables for line in page.tables],
        )


async def _watch(services: Services, opened: api.OpenTournamentResponse) -> None:
    progress = patiently(services.tournament.get_tournament)
    request = api.GetTournamentRequest(tournament_id=opened.tournament_id)
    now = await progress(request)
    if opened.existed and now.finished:
        warn(f"Tournament {opened.tournament_id} is already over; a new --name or --seed plays another.")
        return
    if not now.finished and now.host_key not in (await patiently(services.game.list_bots)(ListBotsRequest())).host_keys:
        raise InputError(
            f"Tournament {opened.tournament_id} needs the host key {now.host_key.hex()}; "
            "put its file among the game service's keys, or play again under a new --name."
        )
    size = f"{counted(now.entrants, 'entrant')}, {counted(now.rounds, 'round')}"
    warn(f"{'Resuming' if opened.existed else 'Hosting'} tournament {opened.tournament_id}: {size}.")
    announced = quiet_polls = 0
    with progress_bar("games") as show:
        while not now.finished:
            title = f"Round {now.round} of {now.rounds}"
            if now.round != announced and not sys.stderr.isatty():
                warn(f"{title}: {counted(now.tables_per_round, 'table')}.")
            announced = now.round
            show(title, now.tables_decided, now.rounds * now.tables_per_round)
            await asyncio.sleep(_POLL_S)
            decided, now = now.tables_decided, await progress(request)
            quiet_polls = quiet_polls + 1 if now.tables_decided == decided else 0
            if quiet_polls == _QUIET_POLLS:
                warn(
                    "No game has ended for a while. A bot may be slow, or see `rentier status` and the services' logs."
                )


def _say_json(outcome: _Outcome) -> None:
    standings = [
        {
            "rank": line.placed.rank,
            "name": line.name,
            "points": line.placed.points,
            "bot": line.bot or None,
            "wins": line.placed.wins,
            "opposition": line.placed.opposition / 100,
            "worth": line.placed.worth,
        }
        for line in outcome.standings
    ]
    tables = [
        {"round": line.round, "game": line.game_id, "seats": list(line.seats), "ranking": list(line.ranking)}
        for line in outcome.tables
    ]
    say_json({"id": outcome.id, "standings": standings, "tables": tables})


def _say_standings(outcome: _Outcome, backend: Backend) -> None:
    rows: list[list[str | int | float]] = []
    for line in outcome.standings:
        placed = line.placed
        rows.append(
            [placed.rank, line.name, line.bot, placed.points, placed.wins, placed.opposition / 100, placed.worth]
        )
    say_table(["Rank", "Name", "Bot", "Points", "Wins", "Opposition", "Worth"], rows)
    game = next(table.game_id for table in reversed(outcome.tables) if outcome.standings[0].name in table.seats)
    command = "rentier" if shutil.which("rentier") or sys.argv[0].endswith(".py") else shlex.quote(sys.argv[0])
    say()
    say(f"{outcome.standings[0].name} wins. To hand anyone the proof of their last game:")
    say(f"  {command} export {game} -o game.rlog {backend.option}".rstrip())
    say(f"  {command} audit game.rlog")
