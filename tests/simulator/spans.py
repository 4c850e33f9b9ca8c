"""Holds what the clocks did to the time that really passed, which only the simulator knows."""

from rentier.platform.log import GAMES, TOURNAMENTS
from rentier.v1.game_pb2 import CAUSE_NO_SHOW, CAUSE_TIMEOUT, GameRecord
from rentier.v1.tournament_pb2 import TournamentRecord

_ROUNDING_MS = 5
# More than a run lasts, and less than the shortest step.
_LEEWAY_MS = 330_000


def check_spans(broker, events, written_ms):
    """Yields the name of a check and a sentence. `written_ms` says when each entry was really made."""
    for player in (player for event in events for player in event.players):
        if wrong := [left_ms for left_ms in player.times_left_ms if abs(left_ms - player.decision_ms) > _LEEWAY_MS]:
            yield "time left", f"{player.name} was told of {wrong[0]} ms left, of about {player.decision_ms}."
    for game_id, entries in broker.streams(GAMES).items():
        for check, seq, took_ms, least_ms in _spans_of_game(entries, written_ms):
            if took_ms + _ROUNDING_MS < least_ms:
                yield check, f"In record {seq} of {game_id} time is up after {took_ms} ms, and not {least_ms}."
    for id_, entries in broker.streams(TOURNAMENTS).items():
        protest_ms, decided_ms = TournamentRecord.FromString(entries[0]).opening.terms.regulations.protest_ms, 0
        for entry, record in zip(entries, map(TournamentRecord.FromString, entries), strict=True):
            if record.HasField("table_decided"):
                decided_ms = written_ms[entry]
            elif record.HasField("placed") and (took_ms := written_ms[entry] - decided_ms) + _ROUNDING_MS < protest_ms:
                yield "protests", f"{id_} has left {took_ms} ms for protests, and not {protest_ms}."
                break


def _spans_of_game(entries, written_ms):
    """No decision is older than its turn."""
    opening = GameRecord.FromString(entries[0]).opening
    began_ms = turn_began_ms = written_ms[entries[0]]
    for entry, record in zip(entries, map(GameRecord.FromString, entries), strict=True):
        now_ms, causes = written_ms[entry], {lapse.cause for lapse in record.lapses}
        if CAUSE_TIMEOUT in causes:
            yield "timeouts", record.seq, now_ms - turn_began_ms, opening.clock.decision_ms
        if CAUSE_NO_SHOW in causes:
            yield "no-shows", record.seq, now_ms - began_ms, opening.clock.no_show_ms
        if record.command.HasField("time_up"):
            yield "time limit", record.seq, now_ms - began_ms, opening.options.minutes * 60_000
        if any(event.HasField("turn_began") for event in record.events):
            turn_began_ms = now_ms
