"""Checks, pairs and ranks a large field in a worker process, as that would hold up every game here for seconds."""

import asyncio
import gc
import pickle
from collections import Counter
from collections.abc import Coroutine, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from rentier.domain.pairing.competition import Competition, Round
from rentier.domain.tournament import TournamentState
from rentier.domain.tournament.placings import is_rated, placings_in
from rentier.errors import InputError
from rentier.platform.slices import in_slices
from rentier.platform.worker import in_worker
from rentier.text.words import fold
from rentier.tournament.creation import NewTournament, id_by_row, new_with_field
from rentier.v1.tournament_pb2 import Placed
from rentier.v1.tournament_service_pb2 import OpenTournamentRequest

# Up to these, each job takes about a tenth of a second at most, which is less than starting a worker costs.
LARGE_FIELD = 500
_MANY_GAMES = 2000
_MOST_WITH_A_LARGE_CLUB, _LARGE_CLUB_SHARE = 40, 1 / 8

_T = TypeVar("_T")


def is_large(entrants: int) -> bool:
    return entrants > LARGE_FIELD


def is_slow_to_rank(state: TournamentState) -> bool:
    return is_large(len(state.entries)) or len(state.games) > _MANY_GAMES


def is_slow_to_advance(state: TournamentState) -> bool:
    """The pairing searches long for a way to keep a large club apart, even in a field of a hundred."""
    if is_slow_to_rank(state):
        return True
    entrants, clubs = len(state.entries), Counter(fold(entry.club) for entry in state.entries if entry.club)
    return entrants > _MOST_WITH_A_LARGE_CLUB and max(clubs.values(), default=0) > _LARGE_CLUB_SHARE * entrants


async def to_the_end(job: Coroutine[Any, Any, _T]) -> _T:
    """The job goes on if its caller's deadline passes, so that the call that is made again finds it done."""
    task = asyncio.create_task(job)
    task.add_done_callback(lambda _: task.cancelled() or task.exception())  # or asyncio would log it as unseen
    return await asyncio.shield(task)


async def checked(request: OpenTournamentRequest, log_identity: str) -> tuple[NewTournament, str]:
    """What `new_with_field` and `id_by_row` give."""
    outcome, *entrants = [each async for each in in_worker(partial(_check, log_identity), [request])]
    if isinstance(outcome, InputError):
        raise outcome
    new, other_id = outcome
    return replace(new, entrants=entrants), other_id


class Snapshot(NamedTuple):
    """All that pairing and ranking need of a tournament."""

    competition: list[bytes]
    player_ids: list[str]
    rated: bool


async def snapshot_of(state: TournamentState) -> Snapshot:
    """The state must not change meanwhile."""
    competition = [piece async for piece in in_slices(state.competition.snapshot())]
    player_ids = [entry.entrant.player_id async for entry in in_slices(state.entries)]
    return Snapshot(competition, player_ids, is_rated(state.opening))


async def pair(snapshot: Snapshot) -> Round:
    [paired] = [each async for each in in_worker(_pair, snapshot.competition)]
    return paired


async def rank(snapshot: Snapshot, rated_before: bytes = b"") -> tuple[list[Placed], bytes]:
    """The placings, and what to give as `rated_before` next time, so that no game is rated twice."""
    job = partial(_rank, snapshot.player_ids, rated=snapshot.rated)
    *lines, rated_now = [each async for each in in_worker(job, [rated_before, *snapshot.competition])]
    return [Placed.FromString(each) async for each in in_slices(lines)], rated_now


def _check(log_identity: str, pieces: Iterator[OpenTournamentRequest]) -> Iterator[Any]:
    """The outcome, and then each entrant."""
    [request] = pieces
    try:
        new, other_id = new_with_field(request, log_identity), id_by_row(request, log_identity)
    except InputError as refusal:
        yield refusal
    else:
        yield replace(new, entrants=[]), other_id
        yield from new.entrants


def _pair(pieces: Iterator[bytes]) -> Iterator[Round]:
    gc.disable()  # the process is short-lived, and collecting would take a third of its time
    yield Competition.from_snapshot(pieces).pair()


def _rank(player_ids: list[str], pieces: Iterator[bytes], *, rated: bool) -> Iterator[bytes]:
    gc.disable()
    rated_before, competition = next(pieces), Competition.from_snapshot(pieces)
    competition.rated = pickle.loads(rated_before) if rated_before else {}
    for placed in placings_in(competition, player_ids.__getitem__, rated=rated):
        yield placed.SerializeToString()
    yield pickle.dumps(competition.rated)
