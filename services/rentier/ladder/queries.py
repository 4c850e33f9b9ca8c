"""The queries that the ladder service answers from its tables, each at a cost that does not grow with the games."""

from sqlalchemy import Connection, false, select, true

from rentier.ladder.projection import ladders, played, rating_count, ratings, records
from rentier.platform.paging import page_of_rows
from rentier.v1 import ladder_pb2 as api
from rentier.v1.ladder_log_pb2 import LadderRecord, Match

_MOST_LISTED = 200
_USUAL_MATCHES, _MOST_MATCHES = 20, 200
_MOST_MOMENTS = 60


def listing(request: api.ListLaddersRequest, connection: Connection) -> list[str]:
    query = select(ladders.c.ladder_id).order_by(ladders.c.created_ms.desc()).limit(_MOST_LISTED)
    if request.ladder_id:
        query = query.where(ladders.c.ladder_id == request.ladder_id)
    return list(connection.scalars(query.where(~ladders.c.private) if request.public_only else query))


def unfinished(connection: Connection) -> list[str]:
    return list(connection.scalars(select(ladders.c.ladder_id).where(ladders.c.finished == false())))


def matches(request: api.ListMatchesRequest, connection: Connection) -> api.ListMatchesResponse:
    """Without their players."""
    result = (records.c.ladder_id == played.c.ladder_id) & (records.c.seq == played.c.seq)
    query = select(played.c.seq, played.c.drawn, records.c.entry).join(records, result)
    query = query.where(played.c.ladder_id == request.ladder_id, played.c.player_id == request.player_id)
    page = api.ListMatchesRequest(page_size=min(request.page_size or _USUAL_MATCHES, _MOST_MATCHES))
    page.page_token = request.page_token
    wanted = query.where(played.c.failed == true()) if request.failures_only else query
    rows, token = page_of_rows(connection, wanted, [played.c.seq], page, backwards=True)
    response = api.ListMatchesResponse(next_page_token=token)
    for row in rows:
        record = LadderRecord.FromString(row.entry)
        response.matches.add(match=Match.FromString(row.drawn), result=record.match_ended, time_ms=record.time_ms)
    return response


def spread_of_ratings(ladder_id: str, connection: Connection) -> list[LadderRecord]:
    """Evenly spaced from the first to the latest."""
    last = rating_count(ladder_id, connection) - 1
    numbers = sorted({last * step // (_MOST_MOMENTS - 1) for step in range(_MOST_MOMENTS)})
    seqs = select(ratings.c.seq).where(ratings.c.ladder_id == ladder_id, ratings.c.number.in_(numbers))
    wanted = records.c.ladder_id == ladder_id, records.c.seq.in_(list(connection.scalars(seqs)))
    entries = connection.scalars(select(records.c.entry).where(*wanted).order_by(records.c.seq))
    return list(map(LadderRecord.FromString, entries))
