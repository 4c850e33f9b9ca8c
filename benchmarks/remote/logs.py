"""Reads back what a server has logged."""

from collections.abc import AsyncIterator

from rentier.platform.runtime.game_source import entries_of
from rentier.records.chain import is_seal
from rentier.tools.load.channel import RetryingChannel
from rentier.v1.archive_service_pb2 import ListGamesRequest
from rentier.v1.game_pb2 import GameRecord


async def each_log(operator: RetryingChannel) -> AsyncIterator[list[GameRecord]]:
    """The records of each game on the server, without the seal."""
    request = ListGamesRequest()
    while True:
        page = await operator.call(request)
        for game in page.games:
            entries = await entries_of(operator.call, game.game_id)
            yield [GameRecord.FromString(entry) for entry in (entries[:-1] if is_seal(entries[-1]) else entries)]
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token
