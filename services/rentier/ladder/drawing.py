"""Decides which match a runner gets next: trials first, and then the ladders in turn, each within its cores."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rentier.domain.ladder import next_records
from rentier.domain.ladder.matchmaking import next_table
from rentier.domain.ladder.state import LadderState
from rentier.platform.clock import steady_clock
from rentier.v1.ladder_log_pb2 import FAILURE_KIND_BUILD, MATCH_KIND_LADDER, MATCH_KIND_TRIAL, Match, MatchEnded
from rentier.v1.ladder_pb2 import LADDER_PHASE_OPEN

_FIRST_PAUSE_MS, _LONGEST_PAUSE_MS = 500, 300_000
_ANY_TABLE = 0  # in place of a version


class _Pause(NamedTuple):
    span_ms: int
    until_ms: int  # by the steady clock


class Drawing:
    """After a void match it holds back whatever may have been the cause, for twice as long each time.

    That is the version of a trial or of a failed build, and otherwise every table of that ladder. No match is ever
    given up, since the fault may be the runners'.
    """

    def __init__(self, random_bytes: Callable[[int], bytes]) -> None:
        self._random_bytes = random_bytes
        self._pauses: dict[tuple[str, int], _Pause] = {}  # by ladder and version

    def next_match(self, states: Iterable[LadderState], now_ms: int) -> tuple[LadderState, Match] | None:
        with_room = [state for state in states if not state.over and len(state.in_play) < state.settings.cores]
        with_room.sort(key=lambda state: (len(state.in_play), self._random_bytes(4)))
        for state in with_room:
            held_back = self._held_back(state)
            for version in next_records.waiting_for_a_trial(state):
                if version not in held_back:
                    return state, next_records.trial_of(state, version)
        for state in with_room:
            if not state.paused and (match := self._next_table(state, now_ms)):
                return state, match
        return None

    def note_ending(self, state: LadderState, match: Match, ended: MatchEnded) -> None:
        if not ended.void_reason:
            for version in {*match.versions, _ANY_TABLE} - {failure.version for failure in ended.failures}:
                self._pauses.pop((state.id, version), None)
            return
        unbuilt = [failure.version for failure in ended.failures if failure.kind == FAILURE_KIND_BUILD]
        for version in match.versions[:1] if match.kind == MATCH_KIND_TRIAL else unbuilt or [_ANY_TABLE]:
            earlier = self._pauses.get((state.id, version))
            span_ms = min(2 * earlier.span_ms, _LONGEST_PAUSE_MS) if earlier else _FIRST_PAUSE_MS
            self._pauses[state.id, version] = _Pause(span_ms, steady_clock() + span_ms)

    def must_play(self, state: LadderState, version: int) -> bool:
        """Whether its build has held up the final for long enough."""
        pause = self._pauses.get((state.id, version))
        return bool(state.final_began and pause and pause.span_ms == _LONGEST_PAUSE_MS)

    def _held_back(self, state: LadderState) -> set[int]:
        now_ms = steady_clock()
        return {
            version for (id_, version), pause in self._pauses.items() if id_ == state.id and pause.until_ms > now_ms
        }

    def _next_table(self, state: LadderState, now_ms: int) -> Match | None:
        if _ANY_TABLE in (held_back := self._held_back(state)):
            return None
        if state.phase(now_ms) == LADDER_PHASE_OPEN:
            versions = next_table(state, now_ms, held_back, self._random_bytes(16))
            return Match(number=state.drawn + 1, kind=MATCH_KIND_LADDER, versions=versions) if versions else None
        matches = (next_records.final_match(state, table) for table in next_records.unplayed_final_tables(state))
        return next((match for match in matches if held_back.isdisjoint(match.versions)), None)
