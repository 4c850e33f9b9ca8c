"""The ranking that a director's dialogs Rule and Correct are filled in with at first."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from rentier.errors import NotFoundError
from rentier.platform.runtime.game_source import entries_of
from rentier.records.chain import naming_damage
from rentier.records.replay import Replay, read_records
from rentier.rules.ending import end_game
from rentier.v1.game_pb2 import CAUSE_NO_SHOW, CAUSE_REMOVED
from rentier.v1.tournament_service_pb2 import ListStandingsRequest
from rentier.web import long_work
from rentier.web.authentication import Authenticator
from rentier.web.downloads import table_line_of
from rentier.web.visitor import Visitor
from rentier.web.work_queue import WorkQueue


async def proposal(authenticator: Authenticator, queue: WorkQueue, request: Request) -> Response:
    """The result that counts, or for a game in play the one that it would have if it ended here."""
    visitor, game_id = authenticator.visitor(request), request.path_params["id"]
    if (line := await table_line_of(visitor, game_id)) is None:
        raise NotFoundError(f"There is no game {game_id!r} that has begun.")
    if line.result.state == "in_play":
        ranking = await _so_far(visitor, queue, game_id)
    else:
        ranking = [each.name for each in line.result.ranking]
    unplaced = [name for name in line.seats if name not in ranking]
    return JSONResponse({"ranking": ranking, "unplaced": unplaced})


async def _so_far(visitor: Visitor, queue: WorkQueue, game_id: str) -> list[str]:
    try:
        entries = await entries_of(visitor.ask_in_turn, game_id)
    except NotFoundError:  # it is seated, and waits for a bot that its host lacks
        return []
    pieces, is_small = long_work.in_pieces(entries), len(entries) <= long_work.MOST_RECORDS_ON_A_THREAD
    async with queue.turn(visitor.address):
        players = [each async for each in long_work.computed(partial(_players, game_id), pieces, is_small=is_small)]
    return [name for id_, name, is_out in players if is_out or not await _has_left(visitor, game_id, id_)]


def _players(game_id: str, pieces: Iterator[Sequence[bytes]]) -> list[tuple[str, str, bool]]:
    with naming_damage(f"The log of game {game_id}"):
        return _ranked(list(chain.from_iterable(pieces)))


def _ranked(entries: Sequence[bytes]) -> list[tuple[str, str, bool]]:
    """The id and name of each who would score, best first, and whether they are out of the game."""
    records = read_records(entries)[0]
    replay, absent = Replay(records[0].opening), set[int]()
    for record in records:
        replay.apply(record)
        absent.update(lapse.seat for lapse in record.lapses if lapse.cause in (CAUSE_NO_SHOW, CAUSE_REMOVED))
    state, seats = replay.state, records[0].opening.seats
    going = [player.out or player.resigning for player in state.players]
    if state.outcome is None:
        end_game(state, "time_up")
    ranking = sorted(state.outcome.ranking if state.outcome else (), key=going.__getitem__)
    return [(seats[seat].player_id, seats[seat].name, going[seat]) for seat in ranking if seat not in absent]


async def _has_left(visitor: Visitor, game_id: str, player_id: str) -> bool:
    """The tournament knows it a moment before the game does."""
    found = await visitor.ask_with_retries(ListStandingsRequest(tournament_id=game_id, search=player_id))
    statuses = [line.placed.status for line in found.standings if line.placed.player_id == player_id]
    return not {"withdrawn", "disqualified"}.isdisjoint(statuses)
