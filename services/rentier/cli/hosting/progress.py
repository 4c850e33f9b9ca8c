"""Showing how far a tournament has got."""

import asyncio
import sys

from rentier.domain.pairing.formats import STAGE_FORMATS
from rentier.errors import InputError
from rentier.platform.console import progress_bar, warn
from rentier.platform.retry import with_retries
from rentier.server.service_registry import ServiceSet
from rentier.text.words import counted
from rentier.v1.game_service_pb2 import ListBotsRequest
from rentier.v1.tournament_service_pb2 import GetTournamentRequest, GetTournamentResponse, OpenTournamentResponse

# Each poll makes the tables catch up, so there are fewer while many games are left.
_LEAST_POLL_S, _LONGEST_POLL_S, _POLL_S_PER_GAME = 0.2, 2, 0.01
_QUIET_S = 60


async def introduce(services: ServiceSet, opened: OpenTournamentResponse) -> GetTournamentResponse:
    """Says what is about to be hosted, unless it cannot be."""
    id_ = opened.tournament_id
    now = await with_retries(services.tournament.get_tournament)(GetTournamentRequest(tournament_id=id_))
    if opened.existed and now.finished:
        warn(f"Tournament {id_} is already over; a new --name or --seed plays another.")
        return now
    if (
        not now.finished
        and now.host_key not in (await with_retries(services.game.list_bots)(ListBotsRequest())).host_keys
    ):
        raise InputError(
            f"Tournament {id_} needs the host key {now.host_key.hex()}; "
            "put its file among the game service's keys, or play again under a new --name."
        )
    size = f"{counted(now.entrants, 'entrant')}, {counted(now.rounds, 'round')}"
    warn(f"{'Resuming' if opened.existed else 'Hosting'} tournament {id_}: {size}.")
    return now


async def watch(services: ServiceSet, now: GetTournamentResponse, hint: str) -> GetTournamentResponse:
    """Returns when it is over. `hint` is said when nothing has happened for long."""
    progress = with_retries(services.tournament.get_tournament)
    request = GetTournamentRequest(tournament_id=now.tournament_id)
    announced, quiet_s = 0, 0.0
    with progress_bar("games") as show:
        while not now.finished:
            title = f"Round {now.round} of {now.rounds}"
            if now.round != announced and not sys.stderr.isatty():
                games = f", {counted(now.round_games, 'game')}" if now.round_games > now.tables_per_round else ""
                warn(f"{title}: {counted(now.tables_per_round, 'table')}{games}.")
            announced = now.round
            show(title, *_games(now))
            games_left = now.round_games - now.round_games_decided
            await asyncio.sleep(pause_s := min(_LONGEST_POLL_S, max(_LEAST_POLL_S, games_left * _POLL_S_PER_GAME)))
            before, now = now, await progress(request)
            if now == before and quiet_s < _QUIET_S <= quiet_s + pause_s:
                warn(f"No game has ended for a while. {hint}")
            quiet_s = quiet_s + pause_s if now == before else 0
    return now


def _games(now: GetTournamentResponse) -> tuple[int, int]:
    """Those decided and those due: of the whole tournament where that is known, and otherwise of the round."""
    if now.format not in STAGE_FORMATS or STAGE_FORMATS[now.format].eliminates:
        return now.round_games_decided, now.round_games
    return (now.round - 1) * now.round_games + now.round_games_decided, now.rounds * now.round_games
