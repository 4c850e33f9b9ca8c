"""Reads one game's whole log from the archive service, directly or through a gateway."""

from collections.abc import Awaitable, Callable

from rentier.platform.peers import Archive
from rentier.records.chain import naming_damage
from rentier.records.replay import read_records
from rentier.v1.archive_service_pb2 import ReadGameRequest, ReadGameResponse
from rentier.v1.game_pb2 import GameRecord


async def entries_of(read_game: Callable[[ReadGameRequest], Awaitable[ReadGameResponse]], game_id: str) -> list[bytes]:
    entries: list[bytes] = []
    while True:
        batch = await read_game(ReadGameRequest(game_id=game_id, from_seq=len(entries)))
        entries += batch.entries
        if not batch.more:
            return entries


async def records_of(archive: Archive, game_id: str) -> list[GameRecord]:
    with naming_damage(f"The log of game {game_id}"):
        return read_records(await entries_of(archive.read_game, game_id))[0]
