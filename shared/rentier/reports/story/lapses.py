"""Why a player's own answer was not played, in words, and how often that happened."""

from collections.abc import Sequence

from rentier.text.words import counted
from rentier.v1 import game_pb2
from rentier.v1.archive_service_pb2 import LapseCount
from rentier.v1.game_pb2 import GameRecord

REPORTED_CAUSES = (game_pb2.CAUSE_BOT_ERROR, game_pb2.CAUSE_ILLEGAL_ANSWER)
"""Those that an outside player's program may report of its own bot."""
FAILURES = (*REPORTED_CAUSES, game_pb2.CAUSE_COMMAND_LIMIT, game_pb2.CAUSE_TIMEOUT)
"""The causes that are counted. The others say that a player was not there."""
_CAUSES = {
    game_pb2.CAUSE_ABSENT: "was not here",
    game_pb2.CAUSE_BOT_ERROR: "had a bot that raised an error",
    game_pb2.CAUSE_ILLEGAL_ANSWER: "gave an answer that was refused",
    game_pb2.CAUSE_COMMAND_LIMIT: "ran out of commands",
    game_pb2.CAUSE_TIMEOUT: "ran out of time",
}


def lapse_in_words(name: str, lapse: game_pb2.Lapse) -> str:
    if lapse.cause == game_pb2.CAUSE_NO_SHOW:
        return f"{name} never came, and forfeited the game"
    if lapse.cause == game_pb2.CAUSE_REMOVED:
        return f"{name} left the tournament, and forfeited the game"
    detail = f" ({lapse.detail.removesuffix('.')})" if lapse.detail else ""
    return f"{name} {_CAUSES.get(lapse.cause, 'gave no answer')}, and got the default{detail}"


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
    what = _CAUSES.get(lapses.cause, "gave no answer")
    return f"{lapses.name} {what} {counted(lapses.count, 'time')}{games}{place}{detail}."
