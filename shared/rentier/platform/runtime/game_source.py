"""Reads one game's whole log from the archive service."""

from collections.abc import AsyncIterator
from typing import Protocol

from rentier.records.chain import naming_damage
from rentier.records.replay import read_records
from rentier.v1.archive_service_pb2 import ReadGameRequest, ReadGameResponse
from rentier.v1.game_pb2 import GameRecord


class GameSource(Protocol):
    async def read_game(self, request: ReadGameRequest) -> ReadGameResponse: ...


async def entries_of(source: GameSource, game_id: str) -> AsyncIterator[bytes]:
    request = ReadGameRequest(game_id=game_id)
    while True:
        response = await source.read_game(request)
        for entry in response.entries:
            yield entry
        if not response.more:
            return
        request.from_seq += len(response.entries)


async def records_of(source: GameSource, game_id: str) -> list[GameRecord]:
    with naming_damage(f"The log of game {game_id}"):
        return read_records([entry async for entry in entries_of(source, game_id)])[0]
