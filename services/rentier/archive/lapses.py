"""Counts each player's lapses (defaults played for them) in each game, and adds them up for a tournament."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from rentier.archive.tables import games, lapses
from rentier.platform.paging import page_of_rows
from rentier.reports.story.lapses import FAILURES
from rentier.v1.archive_service_pb2 import LapseCount, ListLapsesRequest, ListLapsesResponse
from rentier.v1.game_pb2 import GameRecord, Lapse


def add_lapses(connection: Connection, records: Sequence[GameRecord]) -> None:
    found: dict[tuple[str, int, int], list[tuple[int, Lapse]]] = {}
    for record in records:
        for lapse in record.lapses:
            if lapse.cause in FAILURES:
                found.setdefault((record.game_id, lapse.seat, lapse.cause), []).append((record.seq, lapse))
    for (game_id, seat, cause), alike in found.items():
        game = connection.execute(select(games).where(games.c.game_id == game_id)).first()
        if game is None or seat not in range(len(game.players)):
            continue
        key = {
            "tournament_id": game.tournament_id,
            "player_id": game.player_ids[seat],
            "cause": cause,
            "game_id": game_id,
        }
        if not connection.execute(lapses.update().filter_by(**key).values(times=lapses.c.times + len(alike))).rowcount:
            seq, first = alike[0]
            row = {"name": game.players[seat], "times": len(alike), "seq": seq, "detail": first.detail}
            connection.execute(lapses.insert(), key | row)


def list_lapses(request: ListLapsesRequest, connection: Connection) -> ListLapsesResponse:
    whose, in_event = (lapses.c.player_id, lapses.c.cause), lapses.c.tournament_id == request.tournament_id
    figures = (
        func.sum(lapses.c.times).label("total"),
        func.count().label("games"),
        func.min(lapses.c.game_id).label("id"),
    )
    sums, token = page_of_rows(connection, select(*whose, *figures).where(in_event).group_by(*whose), whose, request)
    if not sums:
        return ListLapsesResponse()
    on_the_page = select(lapses).where(in_event, lapses.c.player_id.in_([each.player_id for each in sums]))
    examples = {(row.player_id, row.cause, row.game_id): row for row in connection.execute(on_the_page)}
    counts = [
        LapseCount(
            player_id=row.player_id,
            name=row.name,
            cause=row.cause,
            count=int(each.total),
            games=each.games,
            game_id=row.game_id,
            seq=row.seq,
            detail=row.detail,
        )
        for each in sums
        if (row := examples.get((each.player_id, each.cause, each.id)))
    ]
    return ListLapsesResponse(lapses=counts, next_page_token=token)
