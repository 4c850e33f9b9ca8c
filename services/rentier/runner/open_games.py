"""Follows a tournament's log to find the games that are still to be decided."""

from collections.abc import AsyncGenerator

from rentier.platform.peers import Tournaments
from rentier.platform.retry import with_retries
from rentier.v1.tournament_pb2 import TableSeated, TournamentRecord
from rentier.v1.tournament_service_pb2 import AwaitTournamentRequest, ReadTournamentRequest

_Place = tuple[int, int]


class OpenGames:
    def __init__(self) -> None:
        self._open: dict[_Place, TableSeated] = {}  # a table has one game at a time
        self._places: dict[str, _Place] = {}

    @property
    def games(self) -> list[TableSeated]:
        return list(self._open.values())

    def apply(self, record: TournamentRecord) -> None:
        if record.HasField("table_seated"):
            seated = record.table_seated
            place = self._places[seated.game_id] = seated.table.round, seated.table.table
            self._open[place] = seated
        elif record.HasField("table_decided"):
            game_id = record.table_decided.game_id
            place = self._places[game_id]
            if place in self._open and self._open[place].game_id == game_id:  # or an earlier game is corrected
                del self._open[place]
        elif record.act.HasField("replay"):
            self._open.pop(self._places[record.act.replay.game_id], None)
        elif record.HasField("closing"):
            self._open.clear()


async def open_games(tournaments: Tournaments, tournament_id: str) -> AsyncGenerator[list[TableSeated], None]:
    """All of them, in order, whenever that may have changed. It reads to the end first, so none is long over."""
    read, wait = with_retries(tournaments.read_tournament), with_retries(tournaments.await_tournament)
    state, seq, over = OpenGames(), 0, False
    while not over:
        progress = await wait(AwaitTournamentRequest(tournament_id=tournament_id, length=seq))
        while seq < progress.length:
            batch = await read(ReadTournamentRequest(tournament_id=tournament_id, from_seq=seq))
            seq += len(batch.entries)
            for entry in batch.entries:
                state.apply(TournamentRecord.FromString(entry))
        over = progress.over
        yield state.games
