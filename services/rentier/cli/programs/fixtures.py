"""The games of a tournament that are still to be decided, as its log tells them."""

from collections.abc import AsyncIterator

from rentier.cli.patience import patiently
from rentier.cli.wiring import Services
from rentier.v1.tournament_pb2 import TableSeated, TournamentRecord
from rentier.v1.tournament_service_pb2 import AwaitTournamentRequest, ReadTournamentRequest


async def open_games(services: Services, tournament_id: str) -> AsyncIterator[list[TableSeated]]:
    """All of them, in order, whenever that may have changed. It reads to the end first, so none is long over."""
    read, wait = patiently(services.tournament.read_tournament), patiently(services.tournament.await_tournament)
    tables: dict[tuple[int, int], TableSeated] = {}
    places: dict[str, tuple[int, int]] = {}
    seq, over = 0, False
    while not over:
        news = await wait(AwaitTournamentRequest(tournament_id=tournament_id, length=seq))
        while seq < news.length:
            stretch = await read(ReadTournamentRequest(tournament_id=tournament_id, from_seq=seq))
            seq += len(stretch.entries)
            for record in map(TournamentRecord.FromString, stretch.entries):
                if record.HasField("table_seated"):
                    # A table has one game at a time, so a replay takes the place of the one before it.
                    seated = record.table_seated
                    place = places[seated.game_id] = seated.table.round, seated.table.table
                    tables.pop(place, None)
                    tables[place] = seated
                elif decided := places.pop(record.table_decided.game_id, None):
                    if decided in tables and tables[decided].game_id == record.table_decided.game_id:
                        del tables[decided]
        over = news.over
        yield [] if over else list(tables.values())
