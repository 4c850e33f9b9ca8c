"""How often each player's own answer failed, and why."""

from collections.abc import Sequence

from rentier.reports.story.narrator import CAUSES
from rentier.text.words import counted
from rentier.v1 import game_pb2
from rentier.v1.archive_service_pb2 import LapseCount
from rentier.v1.game_pb2 import GameRecord

REPORTED_CAUSES = (game_pb2.CAUSE_BOT_ERROR, game_pb2.CAUSE_ILLEGAL_ANSWER)
"""Those that an outside player's program may report of its own bot."""
FAILURES = (*REPORTED_CAUSES, game_pb2.CAUSE_COMMAND_LIMIT, game_pb2.CAUSE_TIMEOUT)
"""The causes that are counted. The others say that a player was not there."""


def count_lapses(records: Sequence[GameRecord]) -> list[LapseCount]:
    """Of one game, by player and cause."""
    seats, counts = dict(enumerate(records[0].opening.seats)), dict[tuple[int, int], LapseCount]()
    for record in records:
        for lapse in record.lapses:
            if lapse.cause in FAILURES and (seat := seats.get(lapse.seat)):
                if (key := (lapse.seat, lapse.cause)) not in counts:
                    counts[key] = LapseCount(player_id=seat.player_id, name=seat.name, cause=lapse.cause, games=1)
                    counts[key].detail = lapse.detail
                counts[key].count += 1
    return list(counts.values())


def count_in_words(lapses: LapseCount) -> str:
    games = f" in {lapses.games:,} games" if lapses.games > 1 else " in the game" * (not lapses.game_id)
    place = f", as at record {lapses.seq} of game {lapses.game_id}" if lapses.game_id else ""
    detail = f": {lapses.detail.removesuffix('.')}" if lapses.detail else ""
    what = CAUSES.get(lapses.cause, "gave no answer")
    return f"{lapses.name} {what} {counted(lapses.count, 'time')}{games}{place}{detail}."
