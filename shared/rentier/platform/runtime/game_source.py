"""Reads one game's whole log from the archive service, directly or through a gateway."""

from collections.abc import Awaitable, Callable

from rentier.v1.archive_service_pb2 import ReadGameRequest, ReadGameResponse


async def entries_of(read_game: Callable[[ReadGameRequest], Awaitable[ReadGameResponse]], game_id: str) -> list[bytes]:
    entries: list[bytes] = []
    while True:
        batch = await read_game(ReadGameRequest(game_id=game_id, from_seq=len(entries)))
        entries += batch.entries
        if not batch.more:
            return entries
