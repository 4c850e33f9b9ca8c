"""Copies the finished tournaments of a data folder into a cluster."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, field

from rentier.errors import InputError
from rentier.platform.console import progress_bar
from rentier.platform.log import AUDITS, LADDERS, TOURNAMENTS, Log, partitions_of, scan
from rentier.platform.retry import with_retries
from rentier.platform.runtime.game_source import entries_of
from rentier.platform.runtime.marks import unmarked
from rentier.records.chain import is_seal
from rentier.records.ids import ladder_of
from rentier.server.service_registry import ServiceSet
from rentier.server.wiring import Services
from rentier.v1.bank_service_pb2 import ImportCertificateRequest
from rentier.v1.game_service_pb2 import ImportGameRequest
from rentier.v1.tournament_pb2 import TournamentRecord
from rentier.v1.tournament_service_pb2 import ImportTournamentRequest

_GAMES_AT_ONCE = 8
_NO_LADDERS = (
    "A ladder cannot be imported. `rentier backup` and `rentier restore` move a whole folder, with its ladders."
)


@dataclass
class ImportCounts:
    tournaments: int = 0
    games: int = 0
    games_already_there: int = 0
    left_out: dict[str, str] = field(default_factory=dict)


class Importer:
    """Every step finds out whether it has been done, so an import that is cut off can simply be run again."""

    def __init__(self, source: Services, target: ServiceSet) -> None:
        self._source, self._target, self._counts = source, target, ImportCounts()
        self._certificates: dict[str, list[bytes]] = {}

    async def run(self) -> ImportCounts:
        self._certificates = {game_id: entries async for game_id, entries in _streams(self._source.log, AUDITS)}
        async for ladder_id, _ in _streams(self._source.log, LADDERS):
            self._counts.left_out[ladder_id] = _NO_LADDERS
        async for tournament_id, entries in _streams(self._source.log, TOURNAMENTS):
            if ladder_of(tournament_id):
                continue
            try:
                await self._tournament(tournament_id, entries)
            except* InputError as refusals:
                self._counts.left_out[tournament_id] = str(refusals.exceptions[0])
        return self._counts

    async def _tournament(self, tournament_id: str, entries: list[bytes]) -> None:
        """It goes before its games, since a cluster that has another of the same id must get none of them."""
        if not is_seal(entries[-1]):
            raise InputError("It is not over; finish it with the call that began it, and import again.")
        request = ImportTournamentRequest(tournament_id=tournament_id, entries=entries)
        response = await with_retries(self._target.tournament.import_tournament)(request)
        self._counts.tournaments += not response.existed
        records = map(TournamentRecord.FromString, entries)
        games = [record.table_seated.game_id for record in records if record.HasField("table_seated")]
        if response.repeated:
            self._counts.games_already_there += len(games)
            return
        with progress_bar("games") as show:

            async def work(queue: Iterator[tuple[int, str]]) -> None:
                for done, game_id in queue:
                    show(f"Importing {tournament_id}", done, len(games))
                    await self._game(game_id)

            async with asyncio.TaskGroup() as group:
                queue = enumerate(games)
                for _ in range(_GAMES_AT_ONCE):
                    group.create_task(work(queue))

    async def _game(self, game_id: str) -> None:
        entries = await entries_of(self._source.archive.read_game, game_id)
        game = await with_retries(self._target.game.import_game)(ImportGameRequest(game_id=game_id, entries=entries))
        for entry in self._certificates.get(game_id, ()):
            await with_retries(self._target.bank.import_certificate)(
                ImportCertificateRequest(game_id=game_id, entry=entry)
            )
        self._counts.games += not game.existed
        self._counts.games_already_there += game.existed


async def _streams(log: Log, topic: str) -> AsyncIterator[tuple[str, list[bytes]]]:
    for partition in partitions_of(log, topic):
        streams: dict[str, list[bytes]] = {}
        async for batch in scan(log, partition, 0, await log.end(partition)):
            for entry in unmarked(batch).entries:
                streams.setdefault(entry.key, []).append(entry.value)
        for stream in streams.items():
            yield stream
