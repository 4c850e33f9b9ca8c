"""Reports lapses: the times that a bot or a player failed to make a move, such as by a timeout."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rentier.platform.paging import Ask, every_page
from rentier.reports.story.lapses import count_in_words
from rentier.v1.archive_service_pb2 import LapseCount, ListLapsesRequest
from rentier.v1.game_pb2 import Cause

_MOST_TOLD = 50


async def lapses_of(ask: Ask, tournament: str) -> list[LapseCount]:
    return [each async for page in every_page(ask, ListLapsesRequest(tournament_id=tournament)) for each in page.lapses]


def lapses_by_player(lapses: Sequence[LapseCount]) -> defaultdict[str, list[dict[str, Any]]]:
    """As JSON, by player id."""
    found = defaultdict(list)
    for each in lapses:
        how_often = {"cause": Cause.Name(each.cause).removeprefix("CAUSE_").lower(), "count": each.count}
        example = {"game": each.game_id, "seq": each.seq, "detail": each.detail or None}
        found[each.player_id].append(how_often | {"games": each.games} | example)
    return found


def lapses_in_words(lapses: Sequence[LapseCount]) -> list[str]:
    """The most frequent first."""
    lines = [count_in_words(each) for each in sorted(lapses, key=lambda each: -each.count)[:_MOST_TOLD]]
    if len(lapses) > _MOST_TOLD:
        lines.append(f"There are {len(lapses) - _MOST_TOLD:,} more such lines; --json has all.")
    return lines
